// RUN: opt --mem2reg

func.func @loop(%x: i32, %again: i1) -> (i32, i32, memref<i32>) {
  %sum = memref.alloca() : memref<i32>
  %unset = memref.alloca() : memref<i32>
  %escapes = memref.alloca() : memref<i32>
  memref.store %x, %sum[] : memref<i32>
  cf.br ^loop
^loop:
  %old = memref.load %sum[] : memref<i32>
  %new = arith.addi %old, %x : i32
  memref.store %new, %sum[] : memref<i32>
  cf.cond_br %again, ^loop, ^end
^end:
  %0 = memref.load %sum[] : memref<i32>
  %1 = memref.load %unset[] : memref<i32>
  return %0, %1, %escapes : i32, i32, memref<i32>
}
