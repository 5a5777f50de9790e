// RUN: opt --expand-strided-copies --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// A strided side makes it a nest.
func.func @strided(%a: memref<4xf32, strided<[2]>>, %b: memref<4xf32>) {
  memref.copy %a, %b : memref<4xf32, strided<[2]>> to memref<4xf32>
  return
}

// A plain copy is one move of memory.
func.func @plain(%a: memref<4xf32>, %b: memref<4xf32>) {
  memref.copy %a, %b : memref<4xf32> to memref<4xf32>
  return
}
