// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt does not check this.

func.func @f(%a: i32, %h: i16) {
  // expected-error @+1 {{needs registers for A, B and C}}
  %0 = nvvm.mma.block_scale A[] B[%a] C[%a] scaleA[%a, %h, %h] scaleB[%a, %h, %h] {blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, scaleVecSize = #nvvm.scale_vec_size<x1>, shape = #nvvm.shape<m = 16, n = 8, k = 32>} : (i32, i32, i32) -> !llvm.struct<(f32)>
  return
}
