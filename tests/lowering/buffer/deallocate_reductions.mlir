// RUN: opt --buffer-deallocation-pipeline
// DIFFERS: a buffer is freed after its last use, and not at the end of its block.

// What a reduction allocates is freed inside it, and what it takes from outside the loop is freed after the loop.
func.func @main(%n: index) -> f32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %z = arith.constant 1.0 : f32
  %outer = memref.alloc() : memref<f32>
  memref.store %z, %outer[] : memref<f32>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%z) -> f32 {
    scf.reduce(%z : f32) {
    ^bb0(%a: f32, %b: f32):
      %t = memref.alloc() : memref<f32>
      memref.store %a, %t[] : memref<f32>
      %l = memref.load %t[] : memref<f32>
      %o = memref.load %outer[] : memref<f32>
      %s = arith.addf %l, %b : f32
      %v = arith.mulf %o, %s : f32
      scf.reduce.return %v : f32
    }
  }
  return %r : f32
}
