// RUN: opt --convert-linalg-to-loops
func.func @product(%a: memref<?x?xf32>, %b: memref<?x?xf32>, %c: memref<?x?xf32>) {
  linalg.matmul ins(%a, %b : memref<?x?xf32>, memref<?x?xf32>) outs(%c : memref<?x?xf32>)
  return
}
func.func @window(%signal: memref<12xf32>, %taps: memref<3xf32>, %out: memref<10xf32>) {
  linalg.conv_1d ins(%signal, %taps : memref<12xf32>, memref<3xf32>) outs(%out : memref<10xf32>)
  return
}
