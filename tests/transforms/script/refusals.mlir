// RUN: opt --transform-interpreter --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt reports at other lines, and accepts those that change results

func.func @running_sum(%m: memref<9xf32>) {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  // expected-error @+1 {{effects that would change their order}}
  scf.for %i = %c1 to %c8 step %c1 {
    %next = arith.addi %i, %c1 : index
    %0 = memref.load %m[%i] : memref<9xf32>
    %1 = arith.addf %0, %0 : f32
    memref.store %1, %m[%next] : memref<9xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %module : (!transform.any_op) -> !transform.op<"scf.for">
    %kernel = transform.loop.pipeline %loop : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @long_recurrence(%x: f32) -> f32 {
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  // expected-error @+1 {{would not be ready in time}}
  %r = scf.for %i = %c1 to %c8 step %c1 iter_args(%a = %x) -> f32 {
    %0 = arith.mulf %a, %a : f32
    %1 = arith.addf %0, %0 : f32
    scf.yield %1 : f32
  }
  return %r : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %module : (!transform.any_op) -> !transform.op<"scf.for">
    %kernel = transform.loop.pipeline %loop : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @strided(%i: tensor<1x5x5x1xf32>, %f: tensor<1x3x3x1xf32>, %o: tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32> {
  // expected-error @+1 {{strides and dilations of 1}}
  %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>} ins(%i, %f : tensor<1x5x5x1xf32>, tensor<1x3x3x1xf32>) outs(%o : tensor<1x2x2x1xf32>) -> tensor<1x2x2x1xf32>
  return %0 : tensor<1x2x2x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %module : (!transform.any_op) -> !transform.any_op
    %last = transform.structured.winograd_conv2d %op {fmr = 0 : i32} : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func private @no_such_device() attributes {dlti.map = #dlti.map<"CPU" = 1>}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    // expected-error @+1 {{finds no key "GPU"}}
    %size = transform.dlti.query ["GPU"] at %f : (!transform.any_op) -> !transform.any_param
    transform.yield
  }
}

// -----

func.func @left_over(%a: f32) -> f32 {
  // expected-error @+1 {{is not legal after the conversion}}
  %0 = math.sqrt %a : f32
  return %0 : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
    transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["func", "llvm"]} : !transform.any_op
    transform.yield
  }
}

// -----

func.func @small_grid(%m: memref<?xf32>, %x: f32) {
  // expected-error @+1 {{more iterations than there are processors}}
  scf.forall (%i) in (5) {
    memref.store %x, %m[%i] : memref<?xf32>
  } {mapping = [#gpu.block<x>]}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch grid_dims = [4, 1, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
