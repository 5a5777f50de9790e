// RUN: opt --affine-loop-fusion
// DIFFERS: mlir-opt does not shrink the buffer, and fuses the second pair although that changes its result.
func.func @transposed_temporary(%from: memref<4x6xf32>, %to: memref<6x4xf32>) {
  %temporary = memref.alloc() : memref<4x6xf32>
  affine.for %i = 0 to 4 {
    affine.for %j = 0 to 6 {
      %x = affine.load %from[%i, %j] : memref<4x6xf32>
      affine.store %x, %temporary[%i, %j] : memref<4x6xf32>
    }
  }
  affine.for %j = 0 to 6 {
    affine.for %i = 0 to 4 {
      %x = affine.load %temporary[%i, %j] : memref<4x6xf32>
      affine.store %x, %to[%j, %i] : memref<6x4xf32>
    }
  }
  memref.dealloc %temporary : memref<4x6xf32>
  return
}

// The second loop would overwrite what the first has yet to read.
func.func @overwrites_ahead(%a: memref<9xf32>, %b: memref<8xf32>) {
  affine.for %i = 0 to 8 {
    %x = affine.load %a[%i] : memref<9xf32>
    affine.store %x, %b[%i] : memref<8xf32>
  }
  affine.for %i = 0 to 8 {
    %x = affine.load %b[%i] : memref<8xf32>
    affine.store %x, %a[%i + 1] : memref<9xf32>
  }
  return
}
