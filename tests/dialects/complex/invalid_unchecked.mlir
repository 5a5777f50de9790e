// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
// DIFFERS: on these, mlir-opt crashes, reads out of bounds or gives an error with no location.

func.func @number_of_integers() {
  // expected-error @+1 {{expected FloatType, found i32}}
  "test.use"() {number = #complex.number<:i32 1.0, 2.0>} : () -> ()
  return
}
