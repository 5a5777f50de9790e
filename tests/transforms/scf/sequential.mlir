// RUN: opt --scf-parallel-for-to-nested-fors --scf-for-to-while
func.func private @visit(index, index)

func.func @grid(%n: index) {
  %zero = arith.constant 0 : index
  %two = arith.constant 2 : index
  %eight = arith.constant 8 : index
  scf.parallel (%i, %j) = (%zero, %zero) to (%eight, %n) step (%two, %two) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}
