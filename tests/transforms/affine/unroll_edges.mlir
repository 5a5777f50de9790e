// RUN: opt --affine-loop-unroll=unroll-factor=2
// DIFFERS: mlir-opt yields the counter of the first copy, and runs the remainder for a negative bound.
func.func @last_counter(%values: memref<?xindex>, %n: index) -> index {
  %last = affine.for %i = 0 to %n iter_args(%previous = %n) -> index {
    affine.store %previous, %values[%i] : memref<?xindex>
    affine.yield %i : index
  }
  return %last : index
}
