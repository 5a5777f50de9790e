// RUN: opt --transform-interpreter --split-input-file
// DIFFERS: mlir-opt starts each iteration from the first part, and changes the result of a loop that does not run

func.func @rows(%v: vector<3x4xf32>, %n: index) -> (vector<3x4xf32>, vector<3x4xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0:2 = scf.for %i = %c0 to %n step %c1 iter_args(%a = %v, %stays = %v) -> (vector<3x4xf32>, vector<3x4xf32>) {
    %1 = vector.extract %a[1] : vector<4xf32> from vector<3x4xf32>
    %2 = vector.extract %stays[%i] : vector<4xf32> from vector<3x4xf32>
    %3 = arith.addf %1, %2 : vector<4xf32>
    %4 = vector.broadcast %3 : vector<4xf32> to vector<3x4xf32>
    scf.yield %4, %4 : vector<3x4xf32>, vector<3x4xf32>
  }
  return %0#0, %0#1 : vector<3x4xf32>, vector<3x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %hoisted = transform.structured.hoist_redundant_vector_broadcasts %f : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
