// RUN: opt --transform-interpreter --split-input-file
// DIFFERS: mlir-opt takes a subgroup to have 32 lanes, and shuffles

gpu.module @kernels {
  gpu.func @sum(%x: f32, %m: memref<f32>) kernel {
    %0 = gpu.all_reduce add %x uniform {} : (f32) -> f32
    %stays = gpu.all_reduce add %0 {} : (f32) -> f32
    memref.store %stays, %m[] : memref<f32>
    gpu.return
  }
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["gpu.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.gpu.gpu_rewrite_patterns
    } : !transform.any_op
    transform.yield
  }
}
