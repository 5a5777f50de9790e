// RUN: opt --canonicalize

func.func @static_sizes(%i: index) -> (f32, index) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %buffer = memref.alloc(%c4, %i) : memref<?x?xf32>
  %size = memref.dim %buffer, %c0 : memref<?x?xf32>
  %value = memref.load %buffer[%i, %i] : memref<?x?xf32>
  %unread = memref.alloc() : memref<f32>
  memref.store %value, %unread[] : memref<f32>
  memref.dealloc %unread : memref<f32>
  return %value, %size : f32, index
}

func.func @views(%m: memref<8x6xf32>) -> (memref<?xf32, strided<[1], offset: ?>>, memref<4x12xf32>, memref<8x2x3xf32>) {
  %c2 = arith.constant 2 : index
  %row = memref.subview %m[%c2, 0] [1, %c2] [1, 1] : memref<8x6xf32> to memref<?xf32, strided<[1], offset: ?>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<8x6xf32> into memref<48xf32>
  %other = memref.expand_shape %flat [[0, 1]] output_shape [4, 12] : memref<48xf32> into memref<4x12xf32>
  %finer = memref.expand_shape %flat [[0, 1, 2]] output_shape [8, 2, 3] : memref<48xf32> into memref<8x2x3xf32>
  return %row, %other, %finer : memref<?xf32, strided<[1], offset: ?>>, memref<4x12xf32>, memref<8x2x3xf32>
}
