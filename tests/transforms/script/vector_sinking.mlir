// RUN: opt --transform-interpreter --split-input-file

func.func @broadcasts(%a: f32, %b: f32, %v: vector<4xf32>) -> (vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf64>) {
  %0 = vector.broadcast %a : f32 to vector<2x4xf32>
  %1 = vector.broadcast %b : f32 to vector<2x4xf32>
  %2 = vector.broadcast %v : vector<4xf32> to vector<2x4xf32>
  %two = arith.constant dense<2.0> : vector<2x4xf32>
  %3 = arith.addf %0, %1 : vector<2x4xf32>
  %4 = arith.mulf %2, %two : vector<2x4xf32>
  %stays = arith.subf %0, %2 : vector<2x4xf32>
  %5 = arith.extf %2 : vector<2x4xf32> to vector<2x4xf64>
  return %3, %4, %stays, %5 : vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf32>, vector<2x4xf64>
}
func.func @transpositions(%a: vector<2x4xf32>, %b: vector<2x4xf32>, %c: vector<4x2xf32>) -> (vector<4x2xi1>, vector<4x2xf32>) {
  %0 = vector.transpose %a, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %1 = vector.transpose %b, [1, 0] : vector<2x4xf32> to vector<4x2xf32>
  %2 = arith.cmpf olt, %0, %1 : vector<4x2xf32>
  %stays = arith.addf %0, %c : vector<4x2xf32>
  return %2, %stays : vector<4x2xi1>, vector<4x2xf32>
}
func.func @extraction(%a: vector<4xf32>, %b: vector<4xf32>) -> (f32, f32, vector<4xf32>) {
  %0 = arith.addf %a, %b : vector<4xf32>
  %1 = vector.extract %0[1] : f32 from vector<4xf32>
  %shared = arith.mulf %a, %b : vector<4xf32>
  %2 = vector.extract %shared[1] : f32 from vector<4xf32>
  return %1, %2, %shared : f32, f32, vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.sink_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @memory(%m: memref<?x?xf32>, %i: index, %x: f32) -> (f32, vector<4xf32>) {
  %0 = vector.load %m[%i, %i] : memref<?x?xf32>, vector<4xf32>
  %1 = vector.load %m[%i, %i] : memref<?x?xf32>, vector<2x4xf32>
  %one = vector.broadcast %x : f32 to vector<1xf32>
  vector.store %one, %m[%i, %i] : memref<?x?xf32>, vector<1xf32>
  %many = vector.broadcast %x : f32 to vector<2xf32>
  vector.store %many, %m[%i, %i] : memref<?x?xf32>, vector<2xf32>
  %2 = vector.extract %0[2] : f32 from vector<4xf32>
  %3 = vector.extract %1[1] : vector<4xf32> from vector<2x4xf32>
  return %2, %3 : f32, vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.sink_mem_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @outer(%a: vector<2xf32>, %b: vector<3xf32>) -> (vector<2x3xf32>, vector<2x3xf32>) {
  %0 = vector.broadcast %a : vector<2xf32> to vector<3x2xf32>
  %1 = vector.transpose %0, [1, 0] : vector<3x2xf32> to vector<2x3xf32>
  %2 = vector.broadcast %b : vector<3xf32> to vector<2x3xf32>
  %3 = arith.mulf %2, %1 : vector<2x3xf32>
  %stays = arith.mulf %2, %2 : vector<2x3xf32>
  return %3, %stays : vector<2x3xf32>, vector<2x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.elementwise_to_vector
    } : !transform.any_op
    transform.yield
  }
}
