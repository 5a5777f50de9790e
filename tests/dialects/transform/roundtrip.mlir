// RUN: opt

module attributes {transform.with_named_sequence} {
  transform.named_sequence @is_sum(%arg0: !transform.any_op {transform.readonly}) -> !transform.any_op {
    %0 = transform.match.structured failures(propagate) %arg0 : (!transform.any_op) -> !transform.any_op {
    ^bb0(%arg1: !transform.any_op):
      transform.match.structured.dim %arg1[except(-1)] {parallel} : !transform.any_op
      %1 = transform.match.structured.input %arg1[0] {permutation} : (!transform.any_op) -> !transform.affine_map
      transform.match.structured.yield %arg1 : !transform.any_op
    }
    transform.yield %0 : !transform.any_op
  }
  transform.named_sequence @cut(%arg0: !transform.any_op {transform.consumed}) {
    %0 = transform.param.constant 8 : i64 -> !transform.param<i64>
    %tiled_linalg_op, %loops:2 = transform.structured.tile_using_for %arg0 tile_sizes [%0, 0, [4]] interchange = [1, 0] : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.op<"scf.for">, !transform.op<"scf.for">)
    %tiled_op, %forall_op = transform.structured.tile_using_forall %tiled_linalg_op num_threads *(%0) : (!transform.any_op, !transform.param<i64>) -> (!transform.any_op, !transform.any_op)
    %low_size, %high_size, %split_point = transform.structured.multitile_sizes %tiled_op {dimension = 0 : i64, target_size = 3 : i64} : (!transform.any_op) -> !transform.param<i64>
    %1 = transform.structured.split %tiled_op after %split_point  {dimension = 0 : i64} : !transform.any_op, !transform.param<i64>
    %2 = transform.replicate num(%1) %0 : !transform.any_op, !transform.param<i64>
    transform.yield 
  }
  transform.named_sequence @main(%arg0: !transform.any_op {transform.consumed}) {
    %updated_root = transform.foreach_match in %arg0 
        @is_sum -> @cut : (!transform.any_op) -> !transform.any_op
    %0 = transform.param.constant 2 : i64 -> !transform.any_param
    %1 = transform.apply_registered_pass "canonicalize" with options = {"max-iterations" = %0, "top-down" = false} to %updated_root : (!transform.any_op, !transform.any_param) -> !transform.any_op
    %2 = transform.apply_registered_pass "cse" to %1 : (!transform.any_op) -> !transform.any_op
    transform.sequence %2 : !transform.any_op failures(suppress) {
    ^bb0(%arg1: !transform.any_op):
      apply_patterns to %arg1 {
        transform.apply_patterns.canonicalization
        transform.apply_patterns.vector.lower_contraction lowering_strategy = dot
      } {apply_cse} : !transform.any_op
    }
    transform.yield 
  }
}
