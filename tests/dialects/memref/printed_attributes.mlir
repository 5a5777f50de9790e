// RUN: opt
// DIFFERS: mlir-opt prints these dictionaries, but cannot read them.
func.func @f(%m: memref<f32>, %n: index) {
  memref.prefetch %m[], read, locality<0>, data {note} : memref<f32>
  memref.dma_start %m[], %m[], %n, %m[] {note} : memref<f32>, memref<f32>, memref<f32>
  return
}
