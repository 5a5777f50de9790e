// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
// DIFFERS: on these, mlir-opt crashes, reads out of bounds or gives an error with no location.

func.func @dma_without_map(%m1_i32: memref<1xi32>, %n: index) {
  // expected-error @+1 {{needs a map and its inputs for each memref}}
  "affine.dma_wait"(%m1_i32, %n) : (memref<1xi32>, index) -> ()
  return
}
