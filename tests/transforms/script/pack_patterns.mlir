// RUN: opt --transform-interpreter --split-input-file

func.func @one_tile(%a: tensor<5x2xf32>, %x: f32, %p: tensor<1x1x2x8xf32>, %b: tensor<3x8xf32>, %q: tensor<3x1x8xf32>) -> (tensor<1x1x2x8xf32>, tensor<5x2xf32>, tensor<3x1x8xf32>, tensor<3x8xf32>) {
  %0 = linalg.pack %a padding_value(%x : f32) inner_dims_pos = [1, 0] inner_tiles = [2, 8] into %p : tensor<5x2xf32> -> tensor<1x1x2x8xf32>
  %1 = linalg.unpack %p inner_dims_pos = [1, 0] inner_tiles = [2, 8] into %a : tensor<1x1x2x8xf32> -> tensor<5x2xf32>
  %2 = linalg.pack %b inner_dims_pos = [1] inner_tiles = [8] into %q : tensor<3x8xf32> -> tensor<3x1x8xf32>
  %3 = linalg.unpack %q inner_dims_pos = [1] inner_tiles = [8] into %b : tensor<3x1x8xf32> -> tensor<3x8xf32>
  return %0, %1, %2, %3 : tensor<1x1x2x8xf32>, tensor<5x2xf32>, tensor<3x1x8xf32>, tensor<3x8xf32>
}
func.func @several_tiles_stay(%a: tensor<16xf32>, %p: tensor<2x8xf32>) -> tensor<2x8xf32> {
  %0 = linalg.pack %a inner_dims_pos = [0] inner_tiles = [8] into %p : tensor<16xf32> -> tensor<2x8xf32>
  return %0 : tensor<2x8xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.linalg.decompose_pack_unpack
    } : !transform.any_op
    transform.yield
  }
}

// -----

func.func @pad_and_slice(%a: tensor<13xf32>, %x: f32, %p: tensor<2x8xf32>, %d: tensor<16xf32>) -> (tensor<2x8xf32>, tensor<13xf32>, tensor<5xf32>) {
  %0 = tensor.pad %a low[0] high[3] {
  ^bb0(%i: index):
    tensor.yield %x : f32
  } : tensor<13xf32> to tensor<16xf32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [8] into %p : tensor<16xf32> -> tensor<2x8xf32>
  %2 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [8] into %d : tensor<2x8xf32> -> tensor<16xf32>
  %3 = tensor.extract_slice %2[0] [13] [1] : tensor<16xf32> to tensor<13xf32>
  %4 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [8] into %d : tensor<2x8xf32> -> tensor<16xf32>
  %drops_a_tile = tensor.extract_slice %4[0] [5] [1] : tensor<16xf32> to tensor<5xf32>
  return %1, %3, %drops_a_tile : tensor<2x8xf32>, tensor<13xf32>, tensor<5xf32>
}
func.func @transposed_packs(%a: tensor<6x8x5xf32>, %b: tensor<8x5x6xf32>, %p: tensor<5x3x2x2x4xf32>, %q: tensor<3x2x5x4x2xf32>) -> (tensor<3x2x5x4x2xf32>, tensor<5x3x2x2x4xf32>) {
  %0 = linalg.pack %a outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %p : tensor<6x8x5xf32> -> tensor<5x3x2x2x4xf32>
  %1 = linalg.transpose ins(%0 : tensor<5x3x2x2x4xf32>) outs(%q : tensor<3x2x5x4x2xf32>) permutation = [1, 2, 0, 4, 3]
  %2 = linalg.transpose ins(%b : tensor<8x5x6xf32>) outs(%a : tensor<6x8x5xf32>) permutation = [2, 0, 1]
  %3 = linalg.pack %2 outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %p : tensor<6x8x5xf32> -> tensor<5x3x2x2x4xf32>
  return %1, %3 : tensor<3x2x5x4x2xf32>, tensor<5x3x2x2x4xf32>
}
func.func @transposed_unpacks(%a: tensor<6x8x5xf32>, %b: tensor<8x5x6xf32>, %p: tensor<5x3x2x2x4xf32>, %q: tensor<3x2x5x4x2xf32>) -> (tensor<8x5x6xf32>, tensor<6x8x5xf32>) {
  %0 = linalg.unpack %p outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %a : tensor<5x3x2x2x4xf32> -> tensor<6x8x5xf32>
  %1 = linalg.transpose ins(%0 : tensor<6x8x5xf32>) outs(%b : tensor<8x5x6xf32>) permutation = [1, 2, 0]
  %2 = linalg.transpose ins(%q : tensor<3x2x5x4x2xf32>) outs(%p : tensor<5x3x2x2x4xf32>) permutation = [2, 0, 1, 4, 3]
  %3 = linalg.unpack %2 outer_dims_perm = [2, 0, 1] inner_dims_pos = [0, 1] inner_tiles = [2, 4] into %a : tensor<5x3x2x2x4xf32> -> tensor<6x8x5xf32>
  return %1, %3 : tensor<8x5x6xf32>, tensor<6x8x5xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %functions = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_patterns to %functions {
      transform.apply_patterns.tensor.fold_into_pack_and_unpack
    } : !transform.any_op
    transform.yield
  }
}
