// RUN: opt '--pass-pipeline=builtin.module(func.func(affine-loop-unroll{unroll-factor=3}))'
func.func @sum(%values: memref<8xi32>, %zero: i32) -> i32 {
  %total = affine.for %i = 0 to 8 iter_args(%partial = %zero) -> i32 {
    %x = affine.load %values[%i] : memref<8xi32>
    %next = arith.addi %partial, %x : i32
    affine.yield %next : i32
  }
  return %total : i32
}

func.func @too_short(%values: memref<8xi32>, %x: i32) {
  affine.for %i = 0 to 2 {
    affine.store %x, %values[%i] : memref<8xi32>
  }
  return
}
