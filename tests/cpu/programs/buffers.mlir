// RUN: run --input 2x2xi32=1,2,3,4
func.func @main(%strided: memref<2x2xi32, strided<[1, 4], offset: 3>>) -> (i32, memref<?xi32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c3 = arith.constant 3 : index
  %ten = arith.constant 10 : i32
  %old = memref.atomic_rmw addi %ten, %strided[%c0, %c1] : (i32, memref<2x2xi32, strided<[1, 4], offset: 3>>) -> i32
  %small = memref.alloc() : memref<2xi32>
  %row = memref.subview %strided[0, 0] [1, 2] [1, 1] : memref<2x2xi32, strided<[1, 4], offset: 3>> to memref<2xi32, strided<[4], offset: 3>>
  memref.copy %row, %small : memref<2xi32, strided<[4], offset: 3>> to memref<2xi32>
  %large = memref.realloc %small(%c3) : memref<2xi32> to memref<?xi32>
  affine.store %ten, %large[2] : memref<?xi32>
  return %old, %large : i32, memref<?xi32>
}
