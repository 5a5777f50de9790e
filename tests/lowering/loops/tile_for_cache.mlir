// RUN: opt --linalg-tile-for-cache --linalg-tile-for-cache --linalg-parallelize=threads=1
// DIFFERS: mlir-opt has no such pass.

// A transposition goes in squares, which are not tiled again.
func.func @transpose(%a: memref<100x256xf32>, %b: memref<256x100xf32>) {
  linalg.transpose ins(%a : memref<100x256xf32>) outs(%b : memref<256x100xf32>) permutation = [1, 0]
  return
}

// A reduction around the vector loop takes a strip of columns at a time.
func.func @columns(%a: memref<1000x1024xf32>, %b: memref<1024xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<1000x1024xf32>) outs(%b : memref<1024xf32>) dimensions = [0]
  return
}

// It streams through memory.
func.func @streams(%a: memref<512x512xf32>, %b: memref<512x512xf32>) {
  linalg.copy ins(%a : memref<512x512xf32>) outs(%b : memref<512x512xf32>)
  return
}

// It fits.
func.func @small(%a: memref<32x32xf32>, %b: memref<32x32xf32>) {
  linalg.transpose ins(%a : memref<32x32xf32>) outs(%b : memref<32x32xf32>) permutation = [1, 0]
  return
}

// Tensors have no layout yet, so they stay.
func.func @tensors(%a: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %r = linalg.transpose ins(%a : tensor<512x512xf32>) outs(%a : tensor<512x512xf32>) permutation = [1, 0]
  return %r : tensor<512x512xf32>
}
