// RUN: opt --transform-interpreter --split-input-file

func.func @product(%a: memref<4x4xf32>, %b: memref<4x2xf32>, %c: memref<4x2xf32>, %x: f32) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %a[%c0, %c0], %x : memref<4x4xf32>, vector<4x4xf32>
  %1 = vector.transfer_read %b[%c0, %c0], %x : memref<4x2xf32>, vector<4x2xf32>
  %2 = vector.transfer_read %c[%c0, %c0], %x : memref<4x2xf32>, vector<4x2xf32>
  %3 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]} %0, %1, %2 : vector<4x4xf32>, vector<4x2xf32> into vector<4x2xf32>
  %4 = arith.negf %3 : vector<4x2xf32>
  vector.transfer_write %4, %c[%c0, %c0] : vector<4x2xf32>, memref<4x2xf32>
  return
}
func.func @ragged_stays(%a: vector<3x2xf32>) -> vector<3x2xf32> {
  %0 = arith.negf %a : vector<3x2xf32>
  return %0 : vector<3x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.gpu.unroll_vectors_subgroup_mma [2, 2, 2]
    } : !transform.any_op
    transform.yield
  }
}
