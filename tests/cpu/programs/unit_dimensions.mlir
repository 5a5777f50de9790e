// RUN: run --input 1x3x1x2xi32=1,2,3,4,5,6 --input 3x2xi32=1,2,3,4,5,6
// With dynamic strides, only the sizes tell which of several unit dimensions a view drops.
func.func @main(%a: memref<?x?x?x?xi32>, %b: memref<?x?xi32>) -> (memref<1x2xi32, strided<[?, 1], offset: ?>>, memref<3x1xi32, strided<[?, ?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>) {
  %row = memref.subview %a[0, 2, 0, 0] [1, 1, 1, 2] [1, 1, 1, 1] : memref<?x?x?x?xi32> to memref<1x2xi32, strided<[?, 1], offset: ?>>
  %loose = memref.cast %a : memref<?x?x?x?xi32> to memref<?x?x?x?xi32, strided<[?, ?, ?, ?], offset: ?>>
  %column = memref.subview %loose[0, 0, 0, 1] [1, 3, 1, 1] [1, 1, 1, 1]
      : memref<?x?x?x?xi32, strided<[?, ?, ?, ?], offset: ?>> to memref<3x1xi32, strided<[?, ?], offset: ?>>
  %turned = memref.transpose %b (i, j) -> (j, i) : memref<?x?xi32> to memref<?x?xi32, strided<[1, ?]>>
  %tail = memref.subview %turned[1, 1] [1, 2] [1, 1] : memref<?x?xi32, strided<[1, ?]>> to memref<2xi32, strided<[?], offset: ?>>
  return %row, %column, %tail : memref<1x2xi32, strided<[?, 1], offset: ?>>, memref<3x1xi32, strided<[?, ?], offset: ?>>, memref<2xi32, strided<[?], offset: ?>>
}
