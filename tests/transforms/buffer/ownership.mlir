// RUN: opt --expand-realloc=emit-deallocs=false --ownership-based-buffer-deallocation --buffer-deallocation-simplification
// DIFFERS: a buffer is freed after its last use, not at the end of its block.

func.func @grown(%n: index, %given: memref<2xf32>) -> (f32, memref<2xf32>) {
  %small = memref.alloc() : memref<2xf32>
  %large = memref.realloc %small(%n) : memref<2xf32> to memref<?xf32>
  %element = memref.load %large[%n] : memref<?xf32>
  return %element, %given : f32, memref<2xf32>
}
