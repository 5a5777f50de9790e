// RUN: opt --linalg-check-sizes
// DIFFERS: mlir-opt has no such pass.

// Sizes must agree. With two loops, an empty one skips the other.
func.func @dynamic(%a: memref<?x?xf32>, %b: memref<?x4xf32>) {
  linalg.copy ins(%a : memref<?x?xf32>) outs(%b : memref<?x4xf32>)
  return
}

// A window must fit, in arithmetic that cannot wrap.
func.func @window(%a: memref<?xf32>, %b: memref<3xf32>, %c: memref<?xf32>) {
  linalg.conv_1d ins(%a, %b : memref<?xf32>, memref<3xf32>) outs(%c : memref<?xf32>)
  return
}

// The verifier has seen to static sizes.
func.func @static(%a: memref<2x4xf32>, %b: memref<2x4xf32>) {
  linalg.copy ins(%a : memref<2x4xf32>) outs(%b : memref<2x4xf32>)
  return
}

// Nothing is left of a nest that is always empty.
func.func @empty(%a: memref<4611686018427387904x0xf32>, %b: memref<4611686018427387904x0xf32>) {
  linalg.copy ins(%a : memref<4611686018427387904x0xf32>) outs(%b : memref<4611686018427387904x0xf32>)
  return
}

// Nor of one that always fails.
func.func @mismatch(%a: memref<?x3xf32>, %b: memref<?x4xf32>) {
  linalg.copy ins(%a : memref<?x3xf32>) outs(%b : memref<?x4xf32>)
  return
}
