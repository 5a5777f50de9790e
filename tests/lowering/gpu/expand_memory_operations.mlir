// RUN: opt --gpu-expand-memory-operations
// DIFFERS: mlir-opt lacks the pass.

memref.global constant @table : memref<4xf32> = dense<1.0>

// Only the first copy is one of whole words on the host.
func.func @copies(%x: memref<4xf32>, %y: memref<4xf32>, %a: memref<4xi8>, %b: memref<4xi8>) {
  memref.copy %x, %y : memref<4xf32> to memref<4xf32>
  memref.copy %a, %b : memref<4xi8> to memref<4xi8>
  scf.forall (%i) in (1) {
    %table = memref.get_global @table : memref<4xf32>
    memref.copy %table, %y : memref<4xf32> to memref<4xf32>
  }
  return
}

func.func @asynchronous_fill(%x: memref<4xf32>, %value: f32) {
  %start = gpu.wait async
  %done = gpu.memset async [%start] %x, %value : memref<4xf32>, f32
  gpu.wait [%done]
  return
}

func.func @reshape(%x: memref<?xf32>, %shape: memref<2xi32>) -> memref<?x4xf32> {
  %rows = memref.reshape %x(%shape) : (memref<?xf32>, memref<2xi32>) -> memref<?x4xf32>
  return %rows : memref<?x4xf32>
}

// What has no rank stays.
func.func @unranked(%x: memref<?xf32>, %shape: memref<?xindex>) {
  %any = memref.reshape %x(%shape) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  memref.copy %any, %any : memref<*xf32> to memref<*xf32>
  return
}
