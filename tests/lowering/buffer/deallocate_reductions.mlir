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

// Nothing can follow an scf.reduce, so a loop whose reduction reads a buffer of the iteration becomes sequential.
func.func @reads_a_buffer_of_the_iteration(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    %own = memref.alloc() : memref<2xindex>
    %view = memref.cast %own : memref<2xindex> to memref<?xindex>
    memref.store %i, %own[%c1] : memref<2xindex>
    scf.reduce(%c1 : index) {
    ^bb0(%a: index, %b: index):
      %l = memref.load %view[%c1] : memref<?xindex>
      %s = arith.addi %a, %l : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}

// The terms, the partial results and the initial value are all freed.
func.func @reduces_buffers(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %first = memref.alloc() : memref<index>
  memref.store %c0, %first[] : memref<index>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%first) -> memref<index> {
    %term = memref.alloc() : memref<index>
    memref.store %i, %term[] : memref<index>
    scf.reduce(%term : memref<index>) {
    ^bb0(%a: memref<index>, %b: memref<index>):
      %x = memref.load %a[] : memref<index>
      %y = memref.load %b[] : memref<index>
      %s = arith.addi %x, %y : index
      %sum = memref.alloc() : memref<index>
      memref.store %s, %sum[] : memref<index>
      scf.reduce.return %sum : memref<index>
    }
  }
  %total = memref.load %r[] : memref<index>
  return %total : index
}

// A view of a buffer from outside, and a buffer that the reduction does not use, leave the loop parallel.
func.func @stays_parallel(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %outer = memref.alloc() : memref<2xindex>
  memref.store %c1, %outer[%c1] : memref<2xindex>
  %r = scf.parallel (%i) = (%c0) to (%n) step (%c1) init (%c0) -> index {
    %view = memref.cast %outer : memref<2xindex> to memref<?xindex>
    %own = memref.alloc() : memref<index>
    memref.store %i, %own[] : memref<index>
    %term = memref.load %own[] : memref<index>
    scf.reduce(%term : index) {
    ^bb0(%a: index, %b: index):
      %l = memref.load %view[%c1] : memref<?xindex>
      %s = arith.addi %a, %b : index
      %p = arith.muli %s, %l : index
      scf.reduce.return %p : index
    }
  }
  return %r : index
}
