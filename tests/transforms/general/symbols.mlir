// RUN: opt --duplicate-function-elimination --symbol-privatize=exclude=main --remove-dead-values

func.func @first(%x: i32, %unused: i32) -> (i32, i32) {
  %y = arith.muli %x, %x : i32
  %z = arith.addi %x, %x : i32
  return %y, %z : i32, i32
}

func.func @second(%x: i32, %unused: i32) -> (i32, i32) {
  %y = arith.muli %x, %x : i32
  %z = arith.addi %x, %x : i32
  return %y, %z : i32, i32
}

func.func @main(%x: i32) -> i32 {
  %y:2 = call @second(%x, %x) : (i32, i32) -> (i32, i32)
  return %y#0 : i32
}
