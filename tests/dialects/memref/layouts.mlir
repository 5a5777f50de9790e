// RUN: opt

// Views whose result types are easy to get wrong.
func.func @accepted(%m: memref<8x8xf32>, %gaps: memref<4x1x2xf32, strided<[2, 9, 1]>>, %open: memref<?x?xf32>,
                    %scalar: memref<f32, strided<[], offset: 2>>, %unit: memref<8xf32, strided<[1]>>) {
  %0 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<8x8xf32> to memref<1xf32, strided<[8]>>
  %1 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<8x8xf32> to memref<1xf32>
  %2 = memref.subview %m[7, 7] [1, 4] [1, -2] : memref<8x8xf32> to memref<4xf32, strided<[-2], offset: 63>>
  %3 = memref.subview %open[0, 3] [2, 2] [1, 1] : memref<?x?xf32> to memref<2x2xf32, strided<[?, 1], offset: 3>>
  %4 = memref.collapse_shape %gaps [[0, 1, 2]] : memref<4x1x2xf32, strided<[2, 9, 1]>> into memref<8xf32, strided<[1]>>
  %5 = memref.expand_shape %scalar [] output_shape [1, 1]
    : memref<f32, strided<[], offset: 2>> into memref<1x1xf32, strided<[1, 1], offset: 2>>
  %6 = memref.expand_shape %unit [[0, 1]] output_shape [2, 4] : memref<8xf32, strided<[1]>> into memref<2x4xf32>
  %7 = memref.transpose %open (i, j) -> (j, i) : memref<?x?xf32> to memref<?x?xf32, affine_map<(i, j)[s] -> (i + j * s)>>
  return
}
