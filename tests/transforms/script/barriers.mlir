// RUN: opt --transform-interpreter --split-input-file

func.func @launch(%m: memref<?xf32>, %x: f32, %n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%i, %j, %k) in (%p = %n, %q = %n, %r = %n) {
    %own = memref.alloca() : memref<8xf32>
    gpu.barrier
    memref.store %x, %m[%i] : memref<?xf32>
    gpu.barrier {stays}
    %0 = memref.load %m[%j] : memref<?xf32>
    gpu.barrier
    memref.store %0, %own[%j] : memref<8xf32>
    gpu.barrier {stays}
    %1 = memref.load %own[%k] : memref<8xf32>
    memref.store %1, %m[%j] : memref<?xf32>
    gpu.terminator
  }
  return
}
func.func @next_iteration(%m: memref<?xf32>, %n: index) {
  gpu.launch blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n) threads(%i, %j, %k) in (%p = %n, %q = %n, %r = %n) {
    scf.for %t = %a to %n step %n {
      %0 = memref.load %m[%t] : memref<?xf32>
      gpu.barrier {stays}
      memref.store %0, %m[%i] : memref<?xf32>
      gpu.barrier {stays}
    }
    gpu.terminator
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.gpu.eliminate_barriers
    } : !transform.any_op
    transform.yield
  }
}
