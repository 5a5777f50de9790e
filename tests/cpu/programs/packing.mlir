// RUN: run --input 3x3xi32=1,2,3,4,5,6,7,8,9
func.func @main(%x: tensor<3x3xi32>) -> (tensor<2x2x2x2xi32>, tensor<3x3xi32>, tensor<3x8xi32>) {
  %zero = arith.constant 0 : i32
  %tiles = tensor.empty() : tensor<2x2x2x2xi32>
  %packed = linalg.pack %x padding_value(%zero : i32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %tiles : tensor<3x3xi32> -> tensor<2x2x2x2xi32>
  %plain = tensor.empty() : tensor<3x3xi32>
  %unpacked = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, 2] into %plain : tensor<2x2x2x2xi32> -> tensor<3x3xi32>
  %padded = tensor.pad %x low[0, 1] high[0, 1] {
  ^bb0(%row: index, %column: index):
    %number = arith.index_cast %row : index to i32
    tensor.yield %number : i32
  } : tensor<3x3xi32> to tensor<3x5xi32>
  %joined = tensor.concat dim(1) %padded, %x : (tensor<3x5xi32>, tensor<3x3xi32>) -> tensor<3x8xi32>
  return %packed, %unpacked, %joined : tensor<2x2x2x2xi32>, tensor<3x3xi32>, tensor<3x8xi32>
}
