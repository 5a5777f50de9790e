// RUN: opt --convert-to-llvm
memref.global "private" constant @table : memref<2x2xi32> = dense<[[1, 2], [3, 4]]> {alignment = 16}
memref.global @scalar : memref<f32> = dense<1.0>
memref.global @blank : memref<2xi64> = uninitialized

func.func @heap(%n: index, %x: f32) -> f32 {
  %0 = memref.alloc(%n) {alignment = 64} : memref<?x4xf32>
  memref.store %x, %0[%n, %n] : memref<?x4xf32>
  %1 = memref.alloca() : memref<3xf32>
  %2 = memref.load %1[%n] : memref<3xf32>
  %3 = memref.alloc() : memref<3xf32>
  memref.copy %1, %3 : memref<3xf32> to memref<3xf32>
  memref.dealloc %0 : memref<?x4xf32>
  %4 = memref.atomic_rmw addf %2, %3[%n] : (f32, memref<3xf32>) -> f32
  return %4 : f32
}

func.func @globals(%i: index) -> (i32, index, index) {
  %0 = memref.get_global @table : memref<2x2xi32>
  %1 = memref.reinterpret_cast %0 to offset: [%i], sizes: [%i], strides: [2] : memref<2x2xi32> to memref<?xi32, strided<[2], offset: ?>>
  %2 = memref.load %1[%i] : memref<?xi32, strided<[2], offset: ?>>
  %3 = memref.cast %1 : memref<?xi32, strided<[2], offset: ?>> to memref<*xi32>
  %4 = memref.rank %3 : memref<*xi32>
  %5 = memref.dim %1, %i : memref<?xi32, strided<[2], offset: ?>>
  return %2, %4, %5 : i32, index, index
}
