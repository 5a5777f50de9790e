// RUN: opt --transform-interpreter --split-input-file

func.func @widen(%a: vector<8xi4>, %b: vector<8xi2>) -> (vector<8xi32>, vector<8xf32>, vector<8xi8>) {
  %0 = arith.extsi %a : vector<8xi4> to vector<8xi32>
  %1 = arith.uitofp %a : vector<8xi4> to vector<8xf32>
  %2 = arith.extsi %b : vector<8xi2> to vector<8xi8>
  return %0, %1, %2 : vector<8xi32>, vector<8xf32>, vector<8xi8>
}
func.func @narrow(%a: vector<8xi32>, %t: vector<2x4xi4>, %b: vector<8xi2>) -> (vector<8xi4>, vector<4x2xi4>, vector<8xi8>) {
  %0 = arith.trunci %a : vector<8xi32> to vector<8xi4>
  %1 = vector.transpose %t, [1, 0] : vector<2x4xi4> to vector<4x2xi4>
  %2 = arith.extui %b : vector<8xi2> to vector<8xi8>
  return %0, %1, %2 : vector<8xi4>, vector<4x2xi4>, vector<8xi8>
}
func.func @repack(%a: vector<8xi32>, %b: vector<3xi8>) -> (vector<3xi8>, vector<8xi32>) {
  %0 = arith.trunci %a : vector<8xi32> to vector<8xi3>
  %1 = vector.bitcast %0 : vector<8xi3> to vector<3xi8>
  %2 = vector.bitcast %b : vector<3xi8> to vector<8xi3>
  %3 = arith.extui %2 : vector<8xi3> to vector<8xi32>
  return %1, %3 : vector<3xi8>, vector<8xi32>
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
