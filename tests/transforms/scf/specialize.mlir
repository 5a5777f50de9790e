// RUN: opt --scf-for-loop-specialization --scf-parallel-loop-specialization
func.func private @visit(index)

func.func @capped(%n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %end = affine.min affine_map<()[s0] -> (s0, 16)>()[%n]
  scf.for %i = %zero to %end step %one {
    func.call @visit(%i) : (index) -> ()
  }
  scf.parallel (%i) = (%zero) to (%end) step (%one) {
    func.call @visit(%i) : (index) -> ()
  }
  scf.for %i = %zero to %n step %one {
    func.call @visit(%i) : (index) -> ()
  }
  return
}
