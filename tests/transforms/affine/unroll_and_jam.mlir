// RUN: opt --affine-loop-unroll-jam=unroll-jam-factor=2
// DIFFERS: mlir-opt adds a reduction's initial value once for each copy, and checks no dependences.
func.func @total(%values: memref<4x8xi32>, %start: i32) -> i32 {
  %total = affine.for %i = 0 to 4 iter_args(%outer = %start) -> i32 {
    %row = affine.for %j = 0 to 8 iter_args(%inner = %start) -> i32 {
      %x = affine.load %values[%i, %j] : memref<4x8xi32>
      %next = arith.maxsi %inner, %x : i32
      affine.yield %next : i32
    }
    %next = arith.addi %outer, %row : i32
    affine.yield %next : i32
  }
  return %total : i32
}

func.func @skewed(%grid: memref<9x9xf32>) {
  affine.for %i = 0 to 8 {
    affine.for %j = 0 to 8 {
      %x = affine.load %grid[%i, %j + 1] : memref<9x9xf32>
      affine.store %x, %grid[%i + 1, %j] : memref<9x9xf32>
    }
  }
  return
}
