// RUN: opt --transform-interpreter --split-input-file

func.func @ids(%x: f64, %o: i32) -> (index, f64, i1) {
  %0 = gpu.global_id y
  %1:2 = gpu.shuffle xor %x, %o, %o : f64
  return %0, %1#0, %1#1 : index, f64, i1
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.gpu.gpu_rewrite_patterns
    } : !transform.any_op
    transform.yield
  }
}
