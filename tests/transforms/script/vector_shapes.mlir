// RUN: opt --transform-interpreter --split-input-file

func.func @runs(%a: vector<2x6x2xf32>, %b: vector<2x3xf32>) -> (vector<3x4x2xf32>, vector<3x2xf32>) {
  %0 = vector.shape_cast %a : vector<2x6x2xf32> to vector<3x4x2xf32>
  %1 = vector.shape_cast %b : vector<2x3xf32> to vector<3x2xf32>
  return %0, %1 : vector<3x4x2xf32>, vector<3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @stretched(%m: memref<?x?x?xf32>, %i: index, %x: f32, %v: vector<4xf32>) -> vector<3x5x4xf32> {
  %0 = vector.transfer_read %m[%i, %i, %i], %x {in_bounds = [true, true, true], permutation_map = affine_map<(a, b, c) -> (c, 0, a)>} : memref<?x?x?xf32>, vector<3x5x4xf32>
  vector.transfer_write %v, %m[%i, %i, %i] {permutation_map = affine_map<(a, b, c) -> (b)>} : vector<4xf32>, memref<?x?x?xf32>
  return %0 : vector<3x5x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.transfer_permutation_patterns
      transform.apply_patterns.vector.lower_transfer max_transfer_rank = 3
    } : !transform.any_op
    transform.yield
  }
}
