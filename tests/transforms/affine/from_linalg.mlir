// RUN: opt --convert-linalg-to-affine-loops
func.func @correlate(%signal: memref<?xf32>, %filter: memref<3xf32>, %result: memref<?xf32>) {
  linalg.conv_1d ins(%signal, %filter : memref<?xf32>, memref<3xf32>) outs(%result : memref<?xf32>)
  return
}
