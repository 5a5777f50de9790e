// RUN: opt --loop-invariant-code-motion

func.func @f(%n: index, %x: i32, %y: i32, %m: memref<i32>) {
  affine.for %i = 0 to %n {
    %c1 = arith.constant 1 : index
    scf.for %j = %i to %n step %c1 {
      %three = arith.constant 3 : i32
      %safe = arith.divsi %x, %three : i32
      %may_trap = arith.divsi %safe, %y : i32
      %loaded = memref.load %m[] : memref<i32>
      %outer = arith.index_cast %i : index to i32
      %sum = arith.addi %may_trap, %outer : i32
      memref.store %sum, %m[] : memref<i32>
    }
  }
  return
}
