// RUN: opt --control-flow-sink

func.func @one_arm(%condition: i1, %x: i32) -> i32 {
  %square = arith.muli %x, %x : i32
  %both = arith.addi %x, %x : i32
  %y = scf.if %condition -> i32 {
    %sum = arith.addi %square, %both : i32
    scf.yield %sum : i32
  } else {
    scf.yield %both : i32
  }
  return %y : i32
}
