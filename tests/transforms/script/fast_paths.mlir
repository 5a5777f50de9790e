// RUN: opt --split-input-file --transform-interpreter --canonicalize --cse
// DIFFERS: a slow path copies the right part of the buffer, and never a negative size

// Both transfers cross an edge.
func.func @f(%a: tensor<5x7xf32>, %b: tensor<7x6xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %x = memref.alloc() : memref<5x7xf32>
  %y = memref.alloc() : memref<7x6xf32>
  %z = memref.alloc() : memref<5x6xf32>
  bufferization.materialize_in_destination %a in writable %x : (tensor<5x7xf32>, memref<5x7xf32>) -> ()
  bufferization.materialize_in_destination %b in writable %y : (tensor<7x6xf32>, memref<7x6xf32>) -> ()
  bufferization.materialize_in_destination %c in writable %z : (tensor<5x6xf32>, memref<5x6xf32>) -> ()
  %c2 = arith.constant 2 : index
  %c4 = arith.constant 4 : index
  %nine = arith.constant 9.0 : f32
  %v = vector.transfer_read %x[%c4, %c4], %nine : memref<5x7xf32>, vector<2x4xf32>
  vector.transfer_write %v, %z[%c2, %c4] : vector<2x4xf32>, memref<5x6xf32>
  %r = bufferization.to_tensor %z restrict : memref<5x6xf32> to tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %function {
      transform.apply_patterns.vector.split_transfer_full_partial
    } : !transform.any_op
    transform.yield
  }
}
