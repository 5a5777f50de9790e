// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{a tensor has at least one dimension}}
func.func private @f(!spirv.arm.tensor<i8>)

// -----

// expected-error @+1 {{every member has an offset, or none has}}
func.func private @f(!spirv.struct<(f32 [0], f32)>)

// -----

// expected-error @+1 {{a structure's name stands alone exactly when it is inside itself}}
func.func private @f(!spirv.struct<a>)

// -----

// expected-error @+1 {{a SPIR-V type cannot hold}}
func.func private @f(!spirv.ptr<none, Function>)

// -----

// expected-error @+1 {{an image of the kind}}
func.func private @images(!spirv.sampled_image<!spirv.image<f32, Buffer, IsDepth, Arrayed, MultiSampled, NeedSampler, Rgba8>>)

// -----

// expected-error @+1 {{a column is a vector of 2 to 4 floats, not}}
func.func private @shaped(!spirv.matrix<2 x i32>, !spirv.coopmatrix<8x16xi32, Workgroup, MatrixB>)

// -----

func.func @f() {
  // expected-error @+1 {{a tensor's sizes are all positive or all dynamic}}
  %0 = spirv.Constant dense<[[1, 2], [3, 4]]> : !spirv.arm.tensor<2x0xi32>
  return
}
