// RUN: opt --sccp

func.func private @double(%x: i32) -> i32 {
  %0 = arith.addi %x, %x : i32
  return %0 : i32
}

func.func @main(%again: i1) -> i32 {
  %one = arith.constant 1 : i32
  cf.br ^loop(%one : i32)
^loop(%x: i32):
  %is_one = arith.cmpi eq, %x, %one : i32
  %next = scf.if %is_one -> i32 {
    scf.yield %x : i32
  } else {
    %never = arith.addi %x, %one : i32
    scf.yield %never : i32
  }
  cf.cond_br %again, ^loop(%next : i32), ^end
^end:
  %0 = call @double(%x) : (i32) -> i32
  return %0 : i32
}
