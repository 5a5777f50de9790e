// RUN: opt --linalg-split-reductions
// DIFFERS: mlir-opt has no such pass.

// Parts start from the neutral element.
func.func @sum(%a: memref<100000xf32>, %b: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<100000xf32>) outs(%b : memref<f32>) dimensions = [0]
  return
}

// Those of a maximum start from the output. A dynamic size counts as long.
func.func @maximum(%a: memref<?xi32>, %b: memref<i32>) {
  linalg.reduce { arith.maxsi } ins(%a : memref<?xi32>) outs(%b : memref<i32>) dimensions = [0]
  return
}

// Too short.
func.func @short(%a: memref<1000xf32>, %b: memref<f32>) {
  linalg.reduce { arith.addf } ins(%a : memref<1000xf32>) outs(%b : memref<f32>) dimensions = [0]
  return
}

// The rows give threads enough to do.
func.func @rows(%a: memref<8x100000xf32>, %b: memref<8xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<8x100000xf32>) outs(%b : memref<8xf32>) dimensions = [1]
  return
}

// Not associative.
func.func @decay(%a: memref<100000xf32>, %b: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<100000xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    %half = arith.constant 0.5 : f32
    %kept = arith.mulf %old, %half : f32
    %new = arith.addf %kept, %x : f32
    linalg.yield %new : f32
  }
  return
}
