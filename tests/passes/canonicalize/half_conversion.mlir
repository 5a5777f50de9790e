// RUN: opt --canonicalize

// Whatever f32 rounds is infinite in f16, so one conversion gives the same.
func.func @to_half(%x: i32) -> f16 {
  %single = arith.sitofp %x : i32 to f32
  %half = arith.truncf %single : f32 to f16
  return %half : f16
}
