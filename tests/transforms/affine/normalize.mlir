// RUN: opt --affine-loop-normalize=promote-single-iter
func.func @strided(%values: memref<?x?xf32>, %x: f32, %n: index) {
  affine.for %i = 3 to %n step 5 {
    affine.for %j = 2 to 3 {
      affine.store %x, %values[%i, %j] : memref<?x?xf32>
    }
  }
  affine.parallel (%i) = (2) to (%n) step (4) {
    affine.store %x, %values[%i, 0] : memref<?x?xf32>
  }
  affine.for %i = max affine_map<()[s0] -> (s0, 1)>()[%n] to 9 {
    affine.store %x, %values[0, %i] : memref<?x?xf32>
  }
  return
}
