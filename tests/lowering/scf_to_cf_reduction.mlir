// RUN: opt --convert-scf-to-cf=allow-pattern-rollback=false

// The reduction uses a value of the loop's body that is not its operand.
func.func @main(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    %square = arith.muli %i, %i : index
    scf.reduce(%c1 : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.addi %a, %square : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}
