// RUN: opt --affine-parallelize=parallel-reductions
// DIFFERS: mlir-opt makes an affine.parallel that reduces an index, which is invalid.
func.func @sum_of_counters(%start: index) -> index {
  %total = affine.for %i = 0 to 8 iter_args(%partial = %start) -> index {
    %next = arith.addi %partial, %i : index
    affine.yield %next : index
  }
  return %total : index
}
