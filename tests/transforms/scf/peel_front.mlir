// RUN: opt --scf-for-loop-peeling=peel-front
// DIFFERS: mlir-opt's peeled loop runs even where the original did not.
func.func private @visit(index)

func.func @may_not_run(%lower: index, %upper: index) {
  %four = arith.constant 4 : index
  scf.for %i = %lower to %upper step %four {
    func.call @visit(%i) : (index) -> ()
  }
  return
}
