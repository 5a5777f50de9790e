// RUN: opt --arith-emulate-unsupported-floats=source-types=f16
func.func @square_and_pick(%x: f16, %c: i1, %y: f32) -> (f16, f32) {
  %0 = arith.mulf %x, %x : f16
  %1 = arith.select %c, %0, %x : f16
  %2 = arith.addf %y, %y : f32
  return %1, %2 : f16, f32
}
