// RUN: opt --split-input-file --transform-interpreter --canonicalize --cse
// DIFFERS: the same indices are computed by other affine maps

// Tiles that start inside a block unpack more than they keep.
func.func @f(%a: tensor<3x3x3x2xf32>, %b: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %b : tensor<3x3x3x2xf32> -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [3, 2] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}

// -----

// Tiles of whole blocks.
func.func @f(%a: tensor<3x3x3x2xf32>, %b: tensor<5x7xf32>) -> tensor<5x7xf32> {
  %r = linalg.unpack %a outer_dims_perm = [1, 0] inner_dims_pos = [1, 0] inner_tiles = [3, 2] into %b : tensor<3x3x3x2xf32> -> tensor<5x7xf32>
  return %r : tensor<5x7xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.unpack"]} in %root : (!transform.any_op) -> !transform.any_op
    %tile, %loops:2 = transform.structured.tile_using_for %op tile_sizes [2, 3] : (!transform.any_op) -> (!transform.any_op, !transform.any_op, !transform.any_op)
    transform.yield
  }
}
