// RUN: opt --inline

func.func private @absolute(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %negative = arith.cmpi slt, %x, %zero : i32
  cf.cond_br %negative, ^flip, ^keep
^flip:
  %flipped = arith.subi %zero, %x : i32
  return %flipped : i32
^keep:
  return %x : i32
}

func.func private @square(%x: i32) -> i32 {
  %0 = arith.muli %x, %x : i32
  return %0 : i32
}

func.func private @forever(%x: i32) -> i32 {
  %0 = call @forever(%x) : (i32) -> i32
  return %0 : i32
}

func.func @main(%x: i32, %c: i1) -> i32 {
  %0 = call @square(%x) : (i32) -> i32
  %1 = call @absolute(%0) : (i32) -> i32
  %2 = scf.if %c -> i32 {
    %branching = func.call @absolute(%x) : (i32) -> i32
    scf.yield %branching : i32
  } else {
    %recursive = func.call @forever(%1) : (i32) -> i32
    scf.yield %recursive : i32
  }
  return %2 : i32
}
