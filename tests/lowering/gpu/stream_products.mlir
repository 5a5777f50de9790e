// RUN: opt --gpu-stream-products=workgroup-invocations=64
// DIFFERS: mlir-opt lacks the pass.

// Both rows share each load of the large factor.
func.func @two_rows(%a: memref<2x128xf32>, %b: memref<128x64xf32>, %c: memref<2x64xf32>) {
  linalg.matmul ins(%a, %b : memref<2x128xf32>, memref<128x64xf32>) outs(%c : memref<2x64xf32>)
  return
}

func.func @few_terms(%a: memref<2x8xf32>, %b: memref<8x64xf32>, %c: memref<2x64xf32>) {
  linalg.matmul ins(%a, %b : memref<2x8xf32>, memref<8x64xf32>) outs(%c : memref<2x64xf32>)
  return
}
