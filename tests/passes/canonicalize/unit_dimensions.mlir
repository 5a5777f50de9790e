// RUN: opt --canonicalize --expand-strided-metadata
// DIFFERS: mlir-opt drops the first dimensions of size 1, whichever the type leaves out.

func.func @sizes_that_become_one_stay(%t: tensor<4x4x4xi32>) -> tensor<?x?xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = tensor.extract_slice %t[0, 0, 0] [%c1, %c3, 1] [1, 1, 1] : tensor<4x4x4xi32> to tensor<?x?xi32>
  return %r : tensor<?x?xi32>
}

func.func @likewise_when_inserted(%part: tensor<?x?xi32>, %t: tensor<4x4x4xi32>) -> tensor<4x4x4xi32> {
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %r = tensor.insert_slice %part into %t[0, 0, 0] [%c1, %c3, 1] [1, 1, 1] : tensor<?x?xi32> into tensor<4x4x4xi32>
  return %r : tensor<4x4x4xi32>
}

func.func @sizes_tell_where_strides_do_not(%m: memref<?x?x?x?xi32>, %i: index, %j: index) -> memref<1x?x?xi32, strided<[?, ?, 1], offset: ?>> {
  %s = memref.subview %m[0, 0, 1, 0] [1, %i, 1, %j] [1, 1, 1, 1] : memref<?x?x?x?xi32> to memref<1x?x?xi32, strided<[?, ?, 1], offset: ?>>
  return %s : memref<1x?x?xi32, strided<[?, ?, 1], offset: ?>>
}

func.func @strides_tell_where_sizes_do_not(%m: memref<4x4x4xi32>) -> (memref<1x2xi32, strided<[16, 1]>>, memref<1x2xi32, strided<[4, 1]>>) {
  %first = memref.subview %m[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<4x4x4xi32> to memref<1x2xi32, strided<[16, 1]>>
  %second = memref.subview %m[0, 0, 0] [1, 1, 2] [1, 1, 1] : memref<4x4x4xi32> to memref<1x2xi32, strided<[4, 1]>>
  return %first, %second : memref<1x2xi32, strided<[16, 1]>>, memref<1x2xi32, strided<[4, 1]>>
}
