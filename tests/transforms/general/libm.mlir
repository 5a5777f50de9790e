// RUN: opt --convert-math-to-libm --llvm-request-c-wrappers
// DIFFERS: the declarations are in another order.

func.func @each(%half: f16, %double: f64) -> (f16, f64) {
  %x = math.erf %half : f16
  %y = math.powf %double, %double : f64
  return %x, %y : f16, f64
}
