// RUN: run
memref.global @global : memref<3xf32> = dense<1.0> {alignment = 4096}

func.func private @misses(%memory: memref<3xf32>, %alignment: index) -> index {
  %address = memref.extract_aligned_pointer_as_index %memory : memref<3xf32> -> index
  %rest = arith.remui %address, %alignment : index
  return %rest : index
}

func.func @main() -> (index, index, index) {
  %page = arith.constant 4096 : index
  %heap = memref.alloc() {alignment = 4096} : memref<3xf32>
  %stack = memref.alloca() {alignment = 4096} : memref<3xf32>
  %global = memref.get_global @global : memref<3xf32>
  %0 = call @misses(%heap, %page) : (memref<3xf32>, index) -> index
  %1 = call @misses(%stack, %page) : (memref<3xf32>, index) -> index
  %2 = call @misses(%global, %page) : (memref<3xf32>, index) -> index
  memref.dealloc %heap : memref<3xf32>
  return %0, %1, %2 : index, index, index
}
