// RUN: opt --fold-memref-alias-ops
// DIFFERS: mlir-opt folds both, and then reads other elements.
func.func @rows_of_another_dimension(%m: memref<4x5x8xf32>, %i: index) -> vector<2x8xf32> {
  %part = memref.subview %m[0, 3, 0] [4, 1, 8] [1, 1, 1] : memref<4x5x8xf32> to memref<4x8xf32, strided<[40, 1], offset: 24>>
  %v = vector.load %part[%i, %i] : memref<4x8xf32, strided<[40, 1], offset: 24>>, vector<2x8xf32>
  return %v : vector<2x8xf32>
}
func.func @padded_at_the_end_of_a_row(%m: memref<12xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %rows = memref.expand_shape %m [[0, 1]] output_shape [4, 3] : memref<12xf32> into memref<4x3xf32>
  %v = vector.transfer_read %rows[%i, %i], %pad : memref<4x3xf32>, vector<4xf32>
  return %v : vector<4xf32>
}
