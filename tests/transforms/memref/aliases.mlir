// RUN: opt --fold-memref-alias-ops --affine-fold-memref-alias-ops
func.func @views(%m: memref<6x10xf32>, %i: index, %j: index) -> f32 {
  %part = memref.subview %m[%i, 1] [1, 3] [1, 3] : memref<6x10xf32> to memref<3xf32, strided<[3], offset: ?>>
  %x = memref.load %part[%j] : memref<3xf32, strided<[3], offset: ?>>
  %flat = memref.collapse_shape %m [[0, 1]] : memref<6x10xf32> into memref<60xf32>
  memref.store %x, %flat[%j] : memref<60xf32>
  %split = memref.expand_shape %m [[0], [1, 2]] output_shape [6, 2, 5] : memref<6x10xf32> into memref<6x2x5xf32>
  %y = affine.load %split[%i, 1, %j] : memref<6x2x5xf32>
  return %y : f32
}
func.func @may_leave_the_view(%m: memref<20xf32>, %i: index, %pad: f32) -> vector<4xf32> {
  %part = memref.subview %m[2] [6] [1] : memref<20xf32> to memref<6xf32, strided<[1], offset: 2>>
  %v = vector.transfer_read %part[%i], %pad : memref<6xf32, strided<[1], offset: 2>>, vector<4xf32>
  return %v : vector<4xf32>
}
