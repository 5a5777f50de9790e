// RUN: not run --input 6xf32=0
func.func @main(%flat: memref<6xf32>) -> f32 {
  %c1 = arith.constant 1 : index
  %square = memref.reinterpret_cast %flat to offset: [0], sizes: [3, 3], strides: [3, 1] : memref<6xf32> to memref<3x3xf32>
  %value = memref.load %square[%c1, %c1] : memref<3x3xf32>
  return %value : f32
}
