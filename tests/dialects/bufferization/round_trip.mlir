// RUN: opt --allow-unregistered-dialect

func.func @tensors(%n: index, %i: index, %tN: tensor<?xf32>, %t4: tensor<4xf32>, %m4: memref<4xf32>) {
  %0 = bufferization.alloc_tensor(%n) size_hint=%i {memory_space = 1 : i64} : tensor<?x4xf32>
  %1 = bufferization.alloc_tensor() copy(%tN) : tensor<?xf32>
  bufferization.dealloc_tensor %tN : tensor<?xf32>
  %2 = bufferization.materialize_in_destination %t4 in %tN : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
  bufferization.materialize_in_destination %t4 in restrict writable %m4 : (tensor<4xf32>, memref<4xf32>) -> ()
  return
}

func.func @buffers(%t4: tensor<4xf32>, %mu: memref<*xf32>, %m4: memref<4xf32>, %b: i1) {
  %0 = bufferization.to_buffer %t4 read_only : tensor<4xf32> to memref<4xf32, strided<[2]>>
  %1 = bufferization.to_tensor %mu restrict writable : memref<*xf32> to tensor<*xf32>
  %2 = bufferization.clone %m4 {bufferization.manual_deallocation} : memref<4xf32> to memref<?xf32>
  %3:2 = bufferization.dealloc (%m4 : memref<4xf32>) if (%b) retain (%mu, %m4 : memref<*xf32>, memref<4xf32>)
  bufferization.dealloc
  return
}

func.func @arguments(%t: tensor<4xf32> {bufferization.access = "read", bufferization.buffer_layout = affine_map<(d0) -> (d0)>, bufferization.writable = true}) { return }
