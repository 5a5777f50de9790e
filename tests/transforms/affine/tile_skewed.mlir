// RUN: opt '--affine-loop-tile=tile-sizes=4,8 separate'
// DIFFERS: mlir-opt tiles this nest, which changes its result.
// The dependence runs down and to the left, so tiles would reverse it.
func.func @skewed(%grid: memref<17x17xf32>) {
  affine.for %i = 0 to 16 {
    affine.for %j = 0 to 16 {
      %x = affine.load %grid[%i, %j + 1] : memref<17x17xf32>
      affine.store %x, %grid[%i + 1, %j] : memref<17x17xf32>
    }
  }
  return
}
