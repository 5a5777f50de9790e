// RUN: opt --transform-interpreter --split-input-file
// DIFFERS: mlir-opt leaves indices that nothing uses

func.func @grid(%m: memref<?x?x?xf32>, %x: f32) {
  scf.forall (%b, %c) in (5, 3) {
    scf.forall (%i, %j) in (7, 9) {
      memref.store %x, %m[%b, %i, %j] : memref<?x?x?xf32>
    } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
    scf.forall (%i, %j) in (10, 2) {
      memref.store %x, %m[%c, %i, %j] : memref<?x?x?xf32>
    } {mapping = [#gpu.thread<linear_dim_1>, #gpu.thread<linear_dim_0>]}
  } {mapping = [#gpu.block<y>, #gpu.block<x>]}
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %launch = transform.gpu.map_forall_to_blocks %f generate_gpu_launch : (!transform.any_op) -> !transform.any_op
    %done = transform.gpu.map_nested_forall_to_threads %launch block_dims = [12, 9, 1] : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}

// -----

func.func @warps(%m: memref<?xf32>, %x: f32, %one: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %one, %e = %one, %f = %one) threads(%g, %h, %k) in (%l = %one, %n = %one, %o = %one) {
    scf.forall (%i) in (2) {
      memref.store %x, %m[%i] : memref<?xf32>
    } {mapping = [#gpu.warp<x>]}
    scf.forall (%i) in (3) {
      memref.store %x, %m[%i] : memref<?xf32>
    } {mapping = [#gpu.warp<linear_dim_0>]}
    gpu.terminator
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %launch = transform.structured.match ops{["gpu.launch"]} in %module : (!transform.any_op) -> !transform.any_op
    %done = transform.gpu.map_nested_forall_to_threads %launch block_dims = [64, 2, 1] sync_after_distribute = false : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
