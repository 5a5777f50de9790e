// RUN: opt --scf-for-loop-peeling
// DIFFERS: mlir-opt's peeled loop runs where the upper bound is below the lower one.
func.func private @visit(index)

func.func @may_not_run(%lower: index, %upper: index) {
  %four = arith.constant 4 : index
  scf.for %i = %lower to %upper step %four {
    func.call @visit(%i) : (index) -> ()
  }
  return
}
