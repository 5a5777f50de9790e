// RUN: opt --transform-interpreter --split-input-file

func.func private @id() -> index
func.func @tiles() -> (index, index) {
  %id = call @id() : () -> index
  %0 = affine.min affine_map<()[s0] -> (s0 * -4 + 32, 4)>()[%id]
  %stays = affine.min affine_map<()[s0] -> (s0 * -4 + 31, 4)>()[%id]
  return %0, %stays : index, index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %extrema = transform.structured.match ops{["affine.min", "affine.max"]} in %module : (!transform.any_op) -> !transform.any_op
    %id = transform.structured.match ops{["func.call"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.affine.simplify_bounded_affine_ops %extrema with [%id : !transform.any_op] within [0] and [8] : !transform.any_op
    transform.yield
  }
}
