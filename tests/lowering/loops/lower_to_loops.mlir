// RUN: opt --linalg-lower-to-loops
// DIFFERS: mlir-opt has no such pass.

// The sum stays in a value.
func.func @rows(%a: memref<?x8xf32>, %b: memref<?xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<?x8xf32>) outs(%b : memref<?xf32>) dimensions = [1]
  return
}

// A body that writes memory may change the output, so that is loaded each time.
func.func @writes(%a: memref<8xf32>, %b: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<8xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    memref.store %x, %b[] : memref<f32>
    %new = arith.addf %old, %x : f32
    linalg.yield %new : f32
  }
  return
}

// Tensors have no layout yet, so they stay.
func.func @tensors(%a: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %r = linalg.transpose ins(%a : tensor<512x512xf32>) outs(%a : tensor<512x512xf32>) permutation = [1, 0]
  return %r : tensor<512x512xf32>
}
