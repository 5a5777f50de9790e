// RUN: opt '--affine-data-copy-generate=generate-dma min-dma-transfer=64'
// DIFFERS: mlir-opt takes the option, but makes smaller DMAs too.

// The 64 bytes go by DMA, and the 32 by a loop.
func.func @main(%wide: memref<8xi64>, %narrow: memref<8xi32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %wide[%i] : memref<8xi64>
    %y = arith.trunci %x : i64 to i32
    affine.store %y, %narrow[%i] : memref<8xi32>
  }
  return
}
