// RUN: opt --cse

func.func @f(%x: i32, %y: i32, %c: i1, %m: memref<i32>) -> (i32, i32, i32, i32) {
  %sum = arith.addi %x, %y : i32
  %first = memref.load %m[] : memref<i32>
  %same = memref.load %m[] : memref<i32>
  scf.if %c {
    %swapped = arith.addi %y, %x : i32
    %inner = arith.muli %swapped, %x : i32
    memref.store %inner, %m[] : memref<i32>
  }
  %after_write = memref.load %m[] : memref<i32>
  %not_dominated = arith.muli %sum, %x : i32
  return %first, %same, %after_write, %not_dominated : i32, i32, i32, i32
}
