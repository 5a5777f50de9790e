// RUN: opt --transform-interpreter --split-input-file

func.func @expansions(%a: tensor<4x8xf32>, %b: tensor<1x1x4x8xf32>, %c: tensor<2x1x6x8xf32>) -> (tensor<3x8xf32>, tensor<1x1x4x8xf32>) {
  %0 = tensor.insert_slice %a into %b[0, 0, 0, 0] [1, 1, 4, 8] [1, 1, 1, 1] : tensor<4x8xf32> into tensor<1x1x4x8xf32>
  %1 = tensor.extract_slice %0[0, 0, 1, 0] [1, 1, 3, 8] [1, 1, 1, 1] : tensor<1x1x4x8xf32> to tensor<3x8xf32>
  %2 = tensor.extract_slice %c[1, 0, 2, 0] [1, 1, 4, 8] [1, 1, 1, 1] : tensor<2x1x6x8xf32> to tensor<4x8xf32>
  %3 = tensor.insert_slice %2 into %b[0, 0, 0, 0] [1, 1, 4, 8] [1, 1, 1, 1] : tensor<4x8xf32> into tensor<1x1x4x8xf32>
  return %1, %3 : tensor<3x8xf32>, tensor<1x1x4x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.drop_redundant_insert_slice_rank_expansion
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @extractions(%a: tensor<?x?x5xf32>, %n: index) -> (tensor<?x1x5xf32>, tensor<?x5xf32>) {
  %0 = tensor.extract_slice %a[0, 1, 0] [%n, 1, 5] [1, 1, 1] : tensor<?x?x5xf32> to tensor<?x5xf32>
  %1 = tensor.expand_shape %0 [[0, 1], [2]] output_shape [%n, 1, 5] : tensor<?x5xf32> into tensor<?x1x5xf32>
  %2 = tensor.extract_slice %a[0, 2, 0] [%n, 1, 5] [1, 1, 1] : tensor<?x?x5xf32> to tensor<?x1x5xf32>
  %3 = tensor.collapse_shape %2 [[0, 1], [2]] : tensor<?x1x5xf32> into tensor<?x5xf32>
  return %1, %3 : tensor<?x1x5xf32>, tensor<?x5xf32>
}
func.func @insertions(%a: tensor<3x1x5xf32>, %b: tensor<3x5xf32>, %d: tensor<8x8x8xf32>, %e: tensor<15xf32>) -> tensor<8x8x8xf32> {
  %0 = tensor.collapse_shape %a [[0, 1], [2]] : tensor<3x1x5xf32> into tensor<3x5xf32>
  %1 = tensor.insert_slice %0 into %d[0, 0, 0] [3, 1, 5] [1, 1, 1] : tensor<3x5xf32> into tensor<8x8x8xf32>
  %2 = tensor.expand_shape %b [[0, 1], [2]] output_shape [3, 1, 5] : tensor<3x5xf32> into tensor<3x1x5xf32>
  %3 = tensor.insert_slice %2 into %1[0, 1, 0] [3, 1, 5] [1, 1, 1] : tensor<3x1x5xf32> into tensor<8x8x8xf32>
  %stays = tensor.expand_shape %e [[0, 1, 2]] output_shape [3, 1, 5] : tensor<15xf32> into tensor<3x1x5xf32>
  %4 = tensor.insert_slice %stays into %3[0, 2, 0] [3, 1, 5] [1, 1, 1] : tensor<3x1x5xf32> into tensor<8x8x8xf32>
  return %4 : tensor<8x8x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.reassociative_reshape_folding
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @merge(%a: tensor<4xf32>, %b: tensor<1x4xf32>, %c: tensor<8x8x8xf32>, %i: index) -> (tensor<8x8x8xf32>, tensor<2xf32>) {
  %0 = tensor.insert_slice %a into %b[0, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<1x4xf32>
  %1 = tensor.insert_slice %0 into %c[%i, 1, 2] [1, 1, 4] [1, 1, 1] : tensor<1x4xf32> into tensor<8x8x8xf32>
  %2 = tensor.extract_slice %c[%i, 1, 0] [1, 3, 4] [1, 2, 2] : tensor<8x8x8xf32> to tensor<3x4xf32>
  %3 = tensor.extract_slice %2[2, %i] [1, 2] [1, 2] : tensor<3x4xf32> to tensor<2xf32>
  return %1, %3 : tensor<8x8x8xf32>, tensor<2xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.merge_consecutive_insert_extract_slice
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @constants(%x: i32) -> (tensor<2x3xi32>, tensor<3x3xi32>, tensor<2xi32>) {
  %c = arith.constant 7 : i32
  %0 = tensor.generate {
  ^bb0(%i: index, %j: index):
    tensor.yield %c : i32
  } : tensor<2x3xi32>
  %source = arith.constant dense<[[1, 2], [3, 4]]> : tensor<2x2xi32>
  %1 = tensor.pad %source low[1, 0] high[0, 1] {
  ^bb0(%i: index, %j: index):
    tensor.yield %c : i32
  } : tensor<2x2xi32> to tensor<3x3xi32>
  %stays = tensor.generate {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<2xi32>
  return %0, %1, %stays : tensor<2x3xi32>, tensor<3x3xi32>, tensor<2xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.rewrite_as_constant aggressive
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @pads(%a: tensor<?x6xf32>, %h: index, %x: f32, %d: tensor<9x9x9xf32>, %v: vector<7x8xf32>, %t: tensor<5x6xf32>) -> (tensor<9x9x9xf32>, tensor<5x6xf32>) {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %a low[0, 0] high[%h, 2] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<?x6xf32> to tensor<7x8xf32>
  %1 = tensor.insert_slice %0 into %d[%h, 1, 0] [1, 7, 8] [1, 1, 1] : tensor<7x8xf32> into tensor<9x9x9xf32>
  %2 = tensor.pad %t low[0, 0] high[5, 7] {
  ^bb0(%i: index, %j: index):
    tensor.yield %x : f32
  } : tensor<5x6xf32> to tensor<10x13xf32>
  %3 = vector.transfer_write %v, %2[%c0, %c0] : vector<7x8xf32>, tensor<10x13xf32>
  %4 = tensor.extract_slice %3[0, 0] [5, 6] [1, 1] : tensor<10x13xf32> to tensor<5x6xf32>
  return %1, %4 : tensor<9x9x9xf32>, tensor<5x6xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.pad_vectorization
    } : !transform.any_op
    transform.yield
  }
}
