// RUN: opt '--linalg-vectorize=vector-bits=512 vector-registers=32'
// DIFFERS: mlir-opt has no such pass.

// The lanes follow the target.
func.func @copy(%a: memref<213xf32>, %b: memref<213xf32>) {
  linalg.copy ins(%a : memref<213xf32>) outs(%b : memref<213xf32>)
  return
}
