// RUN: opt --affine-pipeline-data-transfer
// DIFFERS: it starts the next DMA early in place of shifting the rest, and keeps a dependence through the source

func.func @pipelined(%slow: memref<16xi64>, %out: memref<16xi64>) {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  affine.for %i = 0 to 16 step 4 {
    %fast = memref.alloc() : memref<4xi64, 1>
    %tag = memref.alloc() : memref<1xi32>
    affine.dma_start %slow[%i], %fast[%c0], %tag[%c0], %c4 : memref<16xi64>, memref<4xi64, 1>, memref<1xi32>
    affine.dma_wait %tag[%c0], %c4 : memref<1xi32>
    affine.for %j = 0 to 4 {
      %x = affine.load %fast[%j] : memref<4xi64, 1>
      affine.store %x, %out[%i + %j] : memref<16xi64>
    }
    memref.dealloc %tag : memref<1xi32>
    memref.dealloc %fast : memref<4xi64, 1>
  }
  return
}

// The next iteration must see this one's store.
func.func @writes_source(%slow: memref<20xi64>) {
  %c4 = arith.constant 4 : index
  %fast = memref.alloc() : memref<4xi64, 1>
  %tag = memref.alloc() : memref<1xi32>
  affine.for %i = 0 to 16 step 4 {
    affine.dma_start %slow[%i], %fast[0], %tag[0], %c4 : memref<20xi64>, memref<4xi64, 1>, memref<1xi32>
    affine.dma_wait %tag[0], %c4 : memref<1xi32>
    %x = affine.load %fast[0] : memref<4xi64, 1>
    affine.store %x, %slow[%i + 4] : memref<20xi64>
  }
  return
}
