// RUN: opt --gpu-launch-serial-code
// DIFFERS: mlir-opt lacks the pass.

// The integer sum overtakes the load. The cast needs the load's result, and the allocation needs the cast's.
func.func @size_from_memory(%x: memref<?xi32>, %i: index) -> (memref<?xf32>, index) {
  %size = memref.load %x[%i] : memref<?xi32>
  %twice = arith.addi %i, %i : index
  %count = arith.index_cast %size : i32 to index
  %buffer = memref.alloc(%count) : memref<?xf32>
  return %buffer, %twice : memref<?xf32>, index
}

// The loop allocates, so it stays on the host, and its body is split.
func.func @host_loop(%x: f32, %n: index) {
  scf.for %i = %n to %n step %n {
    %cell = memref.alloc() : memref<f32>
    %square = arith.mulf %x, %x : f32
    memref.store %square, %cell[] : memref<f32>
    memref.dealloc %cell : memref<f32>
  }
  return
}

// A shader's indices have 32 bits.
func.func @wide_index(%x: memref<index>) -> index {
  %wide = arith.constant 4294967296 : index
  %loaded = memref.load %x[] : memref<index>
  %sum = arith.addi %loaded, %wide : index
  return %sum : index
}

// Nothing is launched.
func.func @integers_and_views(%x: memref<?xf32>, %flag: i1, %a: f32, %b: f32) -> (index, f32) {
  %c0 = arith.constant 0 : index
  %size = memref.dim %x, %c0 : memref<?xf32>
  %total = scf.for %i = %c0 to %size step %size iter_args(%sum = %c0) -> index {
    %next = arith.addi %sum, %i : index
    scf.yield %next : index
  }
  %chosen = arith.select %flag, %a, %b : f32
  return %total, %chosen : index, f32
}
