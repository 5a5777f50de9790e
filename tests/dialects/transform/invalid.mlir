// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{needs `transform.with_named_sequence`}}
transform.named_sequence @stray() {
  transform.yield
}

// -----

module attributes {transform.with_named_sequence} {
  // expected-error @+1 {{which is marked as read-only}}
  transform.named_sequence @greedy(%op: !transform.any_op {transform.readonly}) {
    %0 = transform.structured.generalize %op : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @loops(%op: !transform.any_op) {
  // expected-error @+1 {{makes 2 loops, but has results for 1}}
  %0:2 = transform.structured.tile_using_for %op tile_sizes [4, 0, 4] : (!transform.any_op) -> (!transform.any_op, !transform.any_op)
  return
}

// -----

func.func @order(%op: !transform.any_op) {
  // expected-error @+1 {{needs a permutation}}
  %0 = transform.structured.interchange %op iterator_interchange = [1, 1] : (!transform.any_op) -> !transform.any_op
  return
}

// -----

func.func @patterns(%op: !transform.any_op) {
  // expected-error @+1 {{cannot hold transform.apply_cse}}
  transform.apply_patterns to %op {
    transform.apply_cse to %op : !transform.any_op
  } : !transform.any_op
  return
}
