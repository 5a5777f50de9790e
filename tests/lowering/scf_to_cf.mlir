// RUN: opt --convert-scf-to-cf
func.func @all(%n: index, %flag: i1) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %sum = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    %term = scf.if %flag -> index {
      scf.yield %i : index
    } else {
      scf.yield %c1 : index
    }
    scf.reduce(%term : index) {
    ^bb0(%a: index, %b: index):
      %both = arith.addi %a, %b : index
      scf.reduce.return %both : index
    }
  }
  %power = scf.while (%x = %c1) : (index) -> index {
    %is_small = arith.cmpi slt, %x, %sum : index
    scf.condition(%is_small) %x : index
  } do {
  ^bb0(%x: index):
    %twice = arith.addi %x, %x : index
    scf.yield %twice : index
  }
  return %power : index
}
