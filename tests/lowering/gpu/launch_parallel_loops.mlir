// RUN: opt --gpu-launch-parallel-loops
// DIFFERS: mlir-opt lacks the pass.

// Only the outer loop is launched.
func.func @nested(%x: memref<?x?xindex>, %end: index, %step: index) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  scf.parallel (%i, %j) = (%c1, %c2) to (%end, %c9) step (%step, %c2) {
    scf.parallel (%k) = (%c1) to (%c2) step (%c1) {
      memref.store %k, %x[%i, %j] : memref<?x?xindex>
    }
  }
  return
}

// It is not launched.
func.func @reduces(%end: index) -> index {
  %c1 = arith.constant 1 : index
  %sum = scf.parallel (%i) = (%c1) to (%end) step (%c1) init (%c1) -> index {
    scf.reduce(%i : index) {
    ^bb0(%x: index, %y: index):
      %both = arith.addi %x, %y : index
      scf.reduce.return %both : index
    }
  }
  return %sum : index
}
