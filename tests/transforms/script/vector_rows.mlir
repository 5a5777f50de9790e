// RUN: opt --transform-interpreter --split-input-file

func.func @rows(%a: vector<2x4xi32>, %b: vector<4xi32>) -> (vector<2x2xi64>, vector<2x8xi32>, vector<2x2xi32>, vector<8xi32>) {
  %0 = vector.bitcast %a : vector<2x4xi32> to vector<2x2xi64>
  %1 = vector.interleave %a, %a : vector<2x4xi32> -> vector<2x8xi32>
  %2, %3 = vector.deinterleave %a : vector<2x4xi32> -> vector<2x2xi32>
  %stays = vector.interleave %b, %b : vector<4xi32> -> vector<8xi32>
  return %0, %1, %3, %stays : vector<2x2xi64>, vector<2x8xi32>, vector<2x2xi32>, vector<8xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_bitcast
      transform.apply_patterns.vector.lower_interleave
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @shuffle(%a: vector<3xi8>, %b: vector<3xi8>, %s: vector<[2]xi8>) -> (vector<6xi8>, vector<[4]xi8>) {
  %0 = vector.interleave %a, %b : vector<3xi8> -> vector<6xi8>
  %stays = vector.interleave %s, %s : vector<[2]xi8> -> vector<[4]xi8>
  return %0, %stays : vector<6xi8>, vector<[4]xi8>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.interleave_to_shuffle
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @elements(%a: f32, %b: f32, %v: vector<2x2xf32>) -> (vector<2x2xf32>, f32, f32) {
  %0 = vector.from_elements %a, %b, %b, %a : vector<2x2xf32>
  %1:4 = vector.to_elements %v : vector<2x2xf32>
  return %0, %1#1, %1#2 : vector<2x2xf32>, f32, f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.unroll_from_elements
      transform.apply_patterns.vector.unroll_to_elements
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @scan(%a: vector<2x3xi32>, %b: vector<2xi32>, %c: vector<2xf32>, %d: vector<f32>) -> (vector<2x3xi32>, vector<2xi32>, vector<2xf32>, vector<f32>) {
  %0:2 = vector.scan <add>, %a, %b {inclusive = true, reduction_dim = 1} : vector<2x3xi32>, vector<2xi32>
  %1:2 = vector.scan <mul>, %c, %d {inclusive = false, reduction_dim = 0} : vector<2xf32>, vector<f32>
  return %0#0, %0#1, %1#0, %1#1 : vector<2x3xi32>, vector<2xi32>, vector<2xf32>, vector<f32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_scan
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @gather(%m: memref<?xf32>, %i: index, %at: vector<2xi32>, %on: vector<2xi1>, %else: vector<2xf32>, %at2: vector<1x1xindex>, %on2: vector<1x1xi1>, %else2: vector<1x1xf32>) -> (vector<2xf32>, vector<1x1xf32>) {
  %0 = vector.gather %m[%i] [%at], %on, %else : memref<?xf32>, vector<2xi32>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  %1 = vector.gather %m[%i] [%at2], %on2, %else2 : memref<?xf32>, vector<1x1xindex>, vector<1x1xi1>, vector<1x1xf32> into vector<1x1xf32>
  return %0, %1 : vector<2xf32>, vector<1x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_gather
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @transpose(%a: vector<2x3xf32>, %b: vector<2x1x2xf32>) -> (vector<3x2xf32>, vector<2x2x1xf32>) {
  %0 = vector.transpose %a, [1, 0] : vector<2x3xf32> to vector<3x2xf32>
  %1 = vector.transpose %b, [2, 0, 1] : vector<2x1x2xf32> to vector<2x2x1xf32>
  return %0, %1 : vector<3x2xf32>, vector<2x2x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = shuffle_1d
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @transpose(%a: vector<1x2xf32>) -> (vector<2x1xf32>) {
  %0 = vector.transpose %a, [1, 0] : vector<1x2xf32> to vector<2x1xf32>
  return %0 : vector<2x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_transpose lowering_strategy = llvmintr
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @parallel(%a: vector<4x1xf32>, %b: vector<1xf32>, %c: vector<4xf32>) -> vector<4xf32> {
  %0 = vector.contract {indexing_maps = [affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>], iterator_types = ["parallel", "reduction"]} %a, %b, %c : vector<4x1xf32>, vector<1xf32> into vector<4xf32>
  return %0 : vector<4xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = parallelarith
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @parallel(%a: vector<1x2xf32>, %b: vector<2x1xf32>, %c: vector<1x1xf32>) -> vector<1x1xf32> {
  %0 = vector.contract {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i,j)>], iterator_types = ["parallel", "parallel", "reduction"]} %a, %b, %c : vector<1x2xf32>, vector<2x1xf32> into vector<1x1xf32>
  return %0 : vector<1x1xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.vector.lower_contraction lowering_strategy = llvmintr
    } : !transform.any_op
    transform.yield
  }
}
