// Edit anything: the views follow as you type.

func.func private @square(%x: i32) -> i32 {
  %product = arith.muli %x, %x : i32
  return %product : i32
}

func.func @main(%a: i32, %b: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %six = arith.constant 6 : i32
  %same = arith.addi %a, %zero : i32
  %first = call @square(%same) : (i32) -> i32
  %second = call @square(%a) : (i32) -> i32
  %known = call @square(%six) : (i32) -> i32

  %positive = arith.cmpi sgt, %known, %zero : i32
  %scale = scf.if %positive -> i32 {
    scf.yield %known : i32
  } else {
    scf.yield %b : i32
  }

  %sum = arith.addi %first, %second : i32
  %scaled = arith.muli %sum, %scale : i32
  %result = arith.subi %scaled, %b : i32
  return %result : i32
}
