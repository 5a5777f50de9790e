// RUN: opt '--scf-parallel-loop-tiling=parallel-loop-tile-sizes=2,3 no-min-max-bounds'
// DIFFERS: mlir-opt multiplies by the step twice, and so skips points.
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
