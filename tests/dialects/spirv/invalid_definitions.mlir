// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt has no message for the first, and does not count the results in the second.

// expected-error @+1 {{already has another body}}
func.func private @f(!spirv.struct<twice, (f32)>, !spirv.struct<twice, (i32)>)

// -----

spirv.func @f() "None" {
  // expected-error @+1 {{must wrap an operation with one result}}
  %0 = spirv.SpecConstantOperation wraps "spirv.EmitVertex"() : () -> ()
  spirv.Return
}
