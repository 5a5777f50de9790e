// RUN: opt --split-input-file --canonicalize

func.func @round_trips(%buffer: memref<?xf32, strided<[?], offset: ?>>, %plain: memref<4xf32>) -> (memref<?xf32>, memref<4xf32>) {
  %a = bufferization.to_tensor %buffer : memref<?xf32, strided<[?], offset: ?>> to tensor<?xf32>
  %copied = bufferization.to_buffer %a : tensor<?xf32> to memref<?xf32>
  %b = bufferization.to_tensor %plain : memref<4xf32> to tensor<4xf32>
  %same = bufferization.to_buffer %b : tensor<4xf32> to memref<4xf32>
  return %copied, %same : memref<?xf32>, memref<4xf32>
}

// -----

func.func @deallocations(%a: memref<2xi8>, %b: memref<2xi8>, %p: i1, %q: i1) -> (i1, i1) {
  %no = arith.constant false
  %owned:2 = bufferization.dealloc (%a, %b, %a : memref<2xi8>, memref<2xi8>, memref<2xi8>) if (%p, %no, %q) retain (%b, %b : memref<2xi8>, memref<2xi8>)
  return %owned#0, %owned#1 : i1, i1
}

// -----

func.func @clone(%a: memref<2xi8>) -> memref<2xi8> {
  %copy = bufferization.clone %a : memref<2xi8> to memref<2xi8>
  memref.dealloc %a : memref<2xi8>
  return %copy : memref<2xi8>
}
