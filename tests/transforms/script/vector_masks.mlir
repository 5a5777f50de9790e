// RUN: opt --transform-interpreter --split-input-file

func.func @constant() -> (vector<3x4xi1>, vector<4xi1>, vector<i1>, vector<2x[4]xi1>) {
  %0 = vector.constant_mask [2, 3] : vector<3x4xi1>
  %1 = vector.constant_mask [0] : vector<4xi1>
  %2 = vector.constant_mask [1] : vector<i1>
  %3 = vector.constant_mask [1, 4] : vector<2x[4]xi1>
  return %0, %1, %2, %3 : vector<3x4xi1>, vector<4xi1>, vector<i1>, vector<2x[4]xi1>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_masks
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @compare(%n: index, %m: memref<?xf32>, %x: f32, %on: vector<4xi1>, %c: i1, %k: vector<4xi1>) -> (vector<4xi1>, vector<i1>, vector<4xf32>, vector<4xi1>) {
  %0 = vector.create_mask %n : vector<4xi1>
  %1 = vector.create_mask %n : vector<i1>
  %2 = vector.transfer_read %m[%n], %x, %on : memref<?xf32>, vector<4xf32>
  %3 = arith.select %c, %on, %k : vector<4xi1>
  return %0, %1, %2, %3 : vector<4xi1>, vector<i1>, vector<4xf32>, vector<4xi1>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.materialize_masks
    } : !transform.any_op
    transform.yield
  }
}
