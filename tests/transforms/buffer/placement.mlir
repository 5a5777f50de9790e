// RUN: opt --buffer-loop-hoisting --promote-buffers-to-stack

func.func @scratch(%n: index, %value: f32) -> memref<4xf32> {
  scf.for %i = %n to %n step %n {
    %small = memref.alloc() : memref<4xf32>
    %large = memref.alloc() : memref<4096xf32>
    %varying = memref.alloc(%i) : memref<?xf32>
    memref.store %value, %small[%i] : memref<4xf32>
    memref.store %value, %large[%i] : memref<4096xf32>
    memref.store %value, %varying[%i] : memref<?xf32>
  }
  %returned = memref.alloc() : memref<4xf32>
  return %returned : memref<4xf32>
}
