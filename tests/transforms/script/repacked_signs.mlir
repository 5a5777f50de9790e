// RUN: opt --transform-interpreter --split-input-file
// DIFFERS: mlir-opt does not extend the sign

func.func @signed(%b: vector<3xi8>) -> vector<8xi32> {
  %0 = vector.bitcast %b : vector<3xi8> to vector<8xi3>
  %1 = arith.extsi %0 : vector<8xi3> to vector<8xi32>
  return %1 : vector<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.rewrite_narrow_types
    } : !transform.any_op
    transform.yield
  }
}
