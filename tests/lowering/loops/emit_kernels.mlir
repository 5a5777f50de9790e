// RUN: opt --linalg-emit-kernels=vector-registers=8 --cse
// DIFFERS: mlir-opt has no such pass.

// A depthwise convolution is read where it lies.
func.func @depthwise(%x: memref<1x6x8xf32>, %w: memref<3x8xf32>, %y: memref<1x4x8xf32>) {
  linalg.depthwise_conv_1d_nwc_wc ins(%x, %w : memref<1x6x8xf32>, memref<3x8xf32>) outs(%y : memref<1x4x8xf32>)
  return
}

// The last tile has two columns, so the sums pass through the stack.
func.func @ragged(%x: memref<8xf32>, %w: memref<2x8x4xf32>, %y: memref<6xf32>) {
  linalg.generic {
    indexing_maps = [affine_map<(n, k) -> (k)>, affine_map<(n, k) -> (n floordiv 4, k, n mod 4)>, affine_map<(n, k) -> (n)>],
    iterator_types = ["parallel", "reduction"]
  } ins(%x, %w : memref<8xf32>, memref<2x8x4xf32>) outs(%y : memref<6xf32>) {
  ^bb0(%a: f32, %b: f32, %old: f32):
    %new = math.fma %a, %b, %old : f32
    linalg.yield %new : f32
  }
  return
}

// A product that is not packed is left to the other passes.
func.func @plain(%a: memref<16x16xf32>, %c: memref<16x16xf32>) {
  linalg.matmul ins(%a, %a : memref<16x16xf32>, memref<16x16xf32>) outs(%c : memref<16x16xf32>)
  return
}
