// RUN: opt --convert-scf-to-cf
// DIFFERS: mlir-opt switches on the low 32 bits, so it would take case 1 for 2^32 + 1.
func.func @pick(%key: index, %a: f32, %b: f32) -> f32 {
  %picked = scf.index_switch %key -> f32
  case 1 {
    scf.yield %a : f32
  }
  default {
    scf.yield %b : f32
  }
  return %picked : f32
}
