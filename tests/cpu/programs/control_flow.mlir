// RUN: run --input index=10
func.func @fibonacci(%n: index) -> index {
  %c1 = arith.constant 1 : index
  %is_small = arith.cmpi sle, %n, %c1 : index
  cf.cond_br %is_small, ^done(%n : index), ^recurse
^recurse:
  %a = arith.subi %n, %c1 : index
  %b = arith.subi %a, %c1 : index
  %self = func.constant @fibonacci : (index) -> index
  %x = func.call @fibonacci(%a) : (index) -> index
  %y = func.call_indirect %self(%b) : (index) -> index
  %sum = arith.addi %x, %y : index
  cf.br ^done(%sum : index)
^done(%result: index):
  return %result : index
}
func.func @main(%n: index) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %fibonacci = func.call @fibonacci(%n) : (index) -> index
  %triangle = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    scf.reduce(%i : index) {
    ^bb0(%a: index, %b: index):
      %sum = arith.addi %a, %b : index
      scf.reduce.return %sum : index
    }
  }
  %picked = scf.index_switch %n -> index
  case 10 {
    scf.yield %c1 : index
  }
  default {
    scf.yield %c0 : index
  }
  return %fibonacci, %triangle, %picked : index, index, index
}
