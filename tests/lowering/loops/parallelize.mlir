// RUN: opt --linalg-parallelize=threads=4 --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// A row is a task. The reduction stays whole.
func.func @rows(%a: memref<512x512xf32>, %b: memref<512xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<512x512xf32>) outs(%b : memref<512xf32>) dimensions = [1]
  return
}

// With no outer loop, the vector loop is cut, and linalg.index counts on from the piece.
func.func @pieces(%a: memref<?xindex>, %b: memref<?xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<?xindex>) outs(%b : memref<?xindex>) {
  ^bb0(%x: index, %old: index):
    %i = linalg.index 0 : index
    linalg.yield %i : index
  }
  return
}

// The slices of an image overlap.
func.func @window(%a: memref<514x514xf32>, %b: memref<3x3xf32>, %c: memref<512x512xf32>) {
  linalg.conv_2d ins(%a, %b : memref<514x514xf32>, memref<3x3xf32>) outs(%c : memref<512x512xf32>)
  return
}

// A slice follows a falling index one iteration at a time.
func.func @flip(%a: memref<512x512xf32>, %b: memref<512x512xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (511 - i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<512x512xf32>) outs(%b : memref<512x512xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  return
}

// Too small.
func.func @small(%a: memref<16x16xf32>, %b: memref<16x16xf32>) {
  linalg.copy ins(%a : memref<16x16xf32>) outs(%b : memref<16x16xf32>)
  return
}

// The order of side effects stays.
func.func @prints(%a: memref<512x512xf32>, %b: memref<512x512xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<512x512xf32>) outs(%b : memref<512x512xf32>) {
  ^bb0(%x: f32, %old: f32):
    vector.print %x : f32
    linalg.yield %x : f32
  }
  return
}

// Iterations that write to one element are not independent, whatever they are called.
func.func @collides(%a: memref<100000xf32>, %b: memref<50000xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i floordiv 2)>], iterator_types = ["parallel"]}
      ins(%a : memref<100000xf32>) outs(%b : memref<50000xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  return
}
