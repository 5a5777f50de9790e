// RUN: opt --convert-func-to-llvm=use-bare-ptr-memref-call-conv --reconcile-unrealized-casts
// DIFFERS: the descriptors are filled in another order.

func.func private @fill(memref<4xf32>) -> memref<4xf32>

func.func @twice(%x: memref<4xf32>) -> memref<4xf32> {
  %y = call @fill(%x) : (memref<4xf32>) -> memref<4xf32>
  return %y : memref<4xf32>
}
