// RUN: opt --split-input-file --transform-interpreter --canonicalize --cse

// Tiles are copied into dense buffers.
func.func @f(%a: tensor<5x7xf32>, %b: tensor<7x6xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %x = memref.alloc() : memref<5x7xf32>
  %y = memref.alloc() : memref<7x6xf32>
  %z = memref.alloc() : memref<5x6xf32>
  bufferization.materialize_in_destination %a in writable %x : (tensor<5x7xf32>, memref<5x7xf32>) -> ()
  bufferization.materialize_in_destination %b in writable %y : (tensor<7x6xf32>, memref<7x6xf32>) -> ()
  bufferization.materialize_in_destination %c in writable %z : (tensor<5x6xf32>, memref<5x6xf32>) -> ()
  linalg.matmul ins(%x, %y : memref<5x7xf32>, memref<7x6xf32>) outs(%z : memref<5x6xf32>)
  %r = bufferization.to_tensor %z restrict : memref<5x6xf32> to tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.matmul"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    %promoted = transform.structured.promote %tile {use_full_tiles_by_default} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// The sum stays in a vector.
func.func @f(%a: tensor<5x7xf32>, %b: tensor<7x6xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %x = memref.alloc() : memref<5x7xf32>
  %y = memref.alloc() : memref<7x6xf32>
  %z = memref.alloc() : memref<5x6xf32>
  bufferization.materialize_in_destination %a in writable %x : (tensor<5x7xf32>, memref<5x7xf32>) -> ()
  bufferization.materialize_in_destination %b in writable %y : (tensor<7x6xf32>, memref<7x6xf32>) -> ()
  bufferization.materialize_in_destination %c in writable %z : (tensor<5x6xf32>, memref<5x6xf32>) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %sum = vector.transfer_read %z[%c1, %c1], %zero {in_bounds = [true]} : memref<5x6xf32>, vector<4xf32>
    %row = vector.transfer_read %x[%i, %c0], %zero {in_bounds = [true]} : memref<5x7xf32>, vector<4xf32>
    %new = arith.addf %sum, %row : vector<4xf32>
    vector.transfer_write %new, %z[%c1, %c1] {in_bounds = [true]} : vector<4xf32>, memref<5x6xf32>
  }
  %r = bufferization.to_tensor %z restrict : memref<5x6xf32> to tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_transfers %function : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

// It must stay in memory, since the other read may see it.
func.func @f(%a: tensor<5x7xf32>, %b: tensor<7x6xf32>, %c: tensor<5x6xf32>) -> tensor<5x6xf32> {
  %x = memref.alloc() : memref<5x7xf32>
  %y = memref.alloc() : memref<7x6xf32>
  %z = memref.alloc() : memref<5x6xf32>
  bufferization.materialize_in_destination %a in writable %x : (tensor<5x7xf32>, memref<5x7xf32>) -> ()
  bufferization.materialize_in_destination %b in writable %y : (tensor<7x6xf32>, memref<7x6xf32>) -> ()
  bufferization.materialize_in_destination %c in writable %z : (tensor<5x6xf32>, memref<5x6xf32>) -> ()
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c4 = arith.constant 4 : index
  %zero = arith.constant 0.0 : f32
  scf.for %i = %c0 to %c4 step %c1 {
    %sum = vector.transfer_read %z[%c1, %c1], %zero {in_bounds = [true]} : memref<5x6xf32>, vector<4xf32>
    %row = vector.transfer_read %z[%i, %c0], %zero {in_bounds = [true]} : memref<5x6xf32>, vector<4xf32>
    %new = arith.addf %sum, %row : vector<4xf32>
    vector.transfer_write %new, %z[%c1, %c1] {in_bounds = [true]} : vector<4xf32>, memref<5x6xf32>
  }
  %r = bufferization.to_tensor %z restrict : memref<5x6xf32> to tensor<5x6xf32>
  return %r : tensor<5x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %function = transform.structured.match ops{["func.func"]} in %root : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_transfers %function : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
