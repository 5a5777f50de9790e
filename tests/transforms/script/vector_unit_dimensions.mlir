// RUN: opt --transform-interpreter --split-input-file

func.func @subview(%m: memref<1x3x1x2xf32>, %x: f32, %d: memref<?x1xf32>, %n: index) -> (vector<3x1x2xf32>, vector<4x1xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = vector.transfer_read %m[%c0, %c0, %c0, %c0], %x : memref<1x3x1x2xf32>, vector<3x1x2xf32>
  vector.transfer_write %0, %m[%c0, %c0, %c0, %c0] : vector<3x1x2xf32>, memref<1x3x1x2xf32>
  %on = vector.create_mask %n, %c1 : vector<4x1xi1>
  %1 = vector.transfer_read %d[%c0, %c0], %x, %on {in_bounds = [true, true]} : memref<?x1xf32>, vector<4x1xf32>
  return %0, %1 : vector<3x1x2xf32>, vector<4x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.rank_reducing_subview_patterns
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @trailing(%m: memref<?x8x1xf32>, %s: memref<8x1xf32, strided<[4, 1]>>, %x: f32, %i: index) -> (vector<4x1xf32>, vector<4x1xf32>) {
  %c0 = arith.constant 0 : index
  %0 = vector.transfer_read %m[%i, %i, %c0], %x {in_bounds = [false, true]} : memref<?x8x1xf32>, vector<4x1xf32>
  vector.transfer_write %0, %m[%c0, %i, %c0] {in_bounds = [true, true]} : vector<4x1xf32>, memref<?x8x1xf32>
  %stays = vector.transfer_read %s[%i, %i], %x : memref<8x1xf32, strided<[4, 1]>>, vector<4x1xf32>
  return %0, %stays : vector<4x1xf32>, vector<4x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.drop_inner_most_unit_dims_from_xfer_ops
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @around(%a: vector<2x1x3xf32>, %b: vector<1x4xf32>, %n: index) -> (vector<3x2x1xf32>, vector<1x4xf32>) {
  %0 = vector.transpose %a, [2, 0, 1] : vector<2x1x3xf32> to vector<3x2x1xf32>
  %1 = scf.for %i = %n to %n step %n iter_args(%c = %b) -> vector<1x4xf32> {
    %2 = math.sqrt %c : vector<1x4xf32>
    scf.yield %2 : vector<1x4xf32>
  }
  return %0, %1 : vector<3x2x1xf32>, vector<1x4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.drop_unit_dims_with_shape_cast
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @slices(%a: vector<1x4x4xf32>, %b: vector<1x2xf32>, %c: vector<1x4xf32>) -> (vector<1x2x4xf32>, vector<1x4x4xf32>, vector<1x4x4xf32>, vector<1x1x4xi1>) {
  %0 = vector.extract_strided_slice %a {offsets = [0, 1], sizes = [1, 2], strides = [1, 1]} : vector<1x4x4xf32> to vector<1x2x4xf32>
  %1 = vector.insert_strided_slice %b, %a {offsets = [0, 1, 2], strides = [1, 1]} : vector<1x2xf32> into vector<1x4x4xf32>
  %r = vector.extract %c[0] : vector<4xf32> from vector<1x4xf32>
  %2 = vector.insert %r, %a[0, 3] : vector<4xf32> into vector<1x4x4xf32>
  %3 = vector.constant_mask [1, 1, 3] : vector<1x1x4xi1>
  return %0, %1, %2, %3 : vector<1x2x4xf32>, vector<1x4x4xf32>, vector<1x4x4xf32>, vector<1x1x4xi1>
}
func.func @masked(%m: memref<4x4xf32>, %i: index, %x: f32, %on: vector<1x4xi1>) -> vector<1x4xf32> {
  %0 = vector.transfer_read %m[%i, %i], %x, %on {in_bounds = [true, false]} : memref<4x4xf32>, vector<1x4xf32>
  return %0 : vector<1x4xf32>
}
func.func @contraction(%a: vector<1x2x3xf32>, %b: vector<1x3xf32>, %c: vector<1x2xf32>) -> vector<1x2xf32> {
  %0 = vector.contract {indexing_maps = [affine_map<(b, i, k) -> (b, i, k)>, affine_map<(b, i, k) -> (b, k)>, affine_map<(b, i, k) -> (b, i)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x2x3xf32>, vector<1x3xf32> into vector<1x2xf32>
  return %0 : vector<1x2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.cast_away_vector_leading_one_dim
    } : !transform.any_op
    transform.yield
  }
}
