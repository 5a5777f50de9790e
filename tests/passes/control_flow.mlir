// RUN: opt --canonicalize

func.func private @use(i32)

func.func @branches(%c: i1, %x: i32, %y: i32) -> i32 {
  cf.cond_br %c, ^left, ^right
^left:
  cf.br ^join(%x, %y : i32, i32)
^right:
  cf.br ^join(%y, %y : i32, i32)
^join(%picked: i32, %unused: i32):
  cf.switch %picked : i32, [default: ^end, 1: ^end, 2: ^other]
^other:
  func.call @use(%x) : (i32) -> ()
  cf.br ^end
^end:
  return %picked : i32
^unreachable:
  return %y : i32
}

func.func @conditionals(%c: i1, %d: i1, %x: i32, %y: i32) -> i32 {
  %0 = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %y : i32
  }
  scf.if %c {
    scf.if %d {
      func.call @use(%x) : (i32) -> ()
    }
  }
  func.call @use(%0) : (i32) -> ()
  scf.if %d {
    func.call @use(%x) : (i32) -> ()
  }
  scf.if %d {
    func.call @use(%y) : (i32) -> ()
  }
  return %0 : i32
}

func.func @loops(%n: index, %x: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:3 = scf.for %i = %c0 to %n step %c1 iter_args(%same = %x, %sum = %x, %dead = %x) -> (i32, i32, i32) {
    %next = arith.addi %sum, %same : i32
    scf.yield %same, %next, %next : i32, i32, i32
  }
  %1 = scf.for %i = %c0 to %c1 step %c1 iter_args(%once = %0#1) -> i32 {
    %square = arith.muli %once, %once : i32
    scf.yield %square : i32
  }
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    func.call @use(%x) : (i32) -> ()
  }
  return %0#0, %1 : i32, i32
}
