// RUN: opt --plan-memory --promote-task-buffers
// DIFFERS: mlir-opt has no such pass.

func.func private @keep(memref<16xf32>)

// The last buffer takes the place of the first two. One that a call may keep, and one that is returned, stay as they are.
func.func @planned() -> memref<16xf32> {
  %a = memref.alloc() : memref<16xf32>
  %b = memref.alloc() : memref<3xi64>
  %c = memref.alloc() : memref<16xf32>
  %kept = memref.alloc() : memref<16xf32>
  %result = memref.alloc() : memref<16xf32>
  call @keep(%kept) : (memref<16xf32>) -> ()
  memref.copy %a, %c : memref<16xf32> to memref<16xf32>
  memref.dealloc %a : memref<16xf32>
  memref.dealloc %b : memref<3xi64>
  %d = memref.alloc() : memref<32xf32>
  memref.dealloc %c : memref<16xf32>
  memref.dealloc %d : memref<32xf32>
  memref.dealloc %kept : memref<16xf32>
  return %result : memref<16xf32>
}

func.func @tasks(%x: memref<16xf32>, %from: index, %to: index, %step: index) {
  scf.parallel (%i) = (%from) to (%to) step (%step) {
    %own = memref.alloc() : memref<16xf32>
    %leaked = memref.alloc() : memref<16xf32>
    memref.copy %x, %own : memref<16xf32> to memref<16xf32>
    memref.dealloc %own : memref<16xf32>
  }
  return
}
