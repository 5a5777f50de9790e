// RUN: opt --scf-for-loop-range-folding
func.func private @visit(index)

func.func @scaled(%n: index, %offset: index) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  scf.for %i = %zero to %n step %two {
    %scaled = arith.muli %i, %two : index
    %shifted = arith.addi %offset, %scaled : index
    func.call @visit(%shifted) : (index) -> ()
  }
  scf.for %i = %zero to %n step %two {
    %twice = arith.addi %i, %i : index
    func.call @visit(%twice) : (index) -> ()
  }
  return
}
