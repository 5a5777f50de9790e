// RUN: opt --affine-parallelize=parallel-reductions
func.func @rows(%grid: memref<9x8xi32>, %start: i32) -> i32 {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %grid[%i, %j] : memref<9x8xi32>
      affine.store %x, %grid[%i + 1, %j] : memref<9x8xi32>
    }
  }
  // Even and odd rows never meet.
  affine.for %i = 0 to 4 {
    %x = affine.load %grid[%i * 2, 0] : memref<9x8xi32>
    affine.store %x, %grid[7 - %i * 2, 0] : memref<9x8xi32>
  }
  %total = affine.for %j = 0 to 8 iter_args(%partial = %start) -> i32 {
    %x = affine.load %grid[0, %j] : memref<9x8xi32>
    %next = arith.addi %partial, %x : i32
    affine.yield %next : i32
  }
  return %total : i32
}
