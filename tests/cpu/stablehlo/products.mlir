// RUN: run --input 4x2xf32=1,2,3,4,5,6,7,8 --input 2x2x1xf32=1,10,100,1000 --input 2xi32=1,2
func.func @main(%x: tensor<4x2xf32>, %weights: tensor<2x2x1xf32>, %groups: tensor<2xi32>)
    -> (tensor<4x1xf32>, tensor<2xf32>, tensor<2x4x1xf32>, tensor<4x2xf32>, tensor<2xf32>, tensor<4x2xf32>) {
  %ragged = "chlo.ragged_dot"(%x, %weights, %groups) {
    ragged_dot_dimension_numbers = #chlo.ragged_dot<lhs_contracting_dimensions = [1], rhs_contracting_dimensions = [1],
      lhs_ragged_dimensions = [0], rhs_group_dimensions = [0]>
  } : (tensor<4x2xf32>, tensor<2x2x1xf32>, tensor<2xi32>) -> tensor<4x1xf32>
  %squares = stablehlo.einsum %x, %x, config = "a...,a...->..." : (tensor<4x2xf32>, tensor<4x2xf32>) -> tensor<2xf32>
  %batched = stablehlo.dot_general %x, %weights, batching_dims = [1] x [0], contracting_dims = [] x []
    : (tensor<4x2xf32>, tensor<2x2x1xf32>) -> tensor<2x4x2x1xf32>
  %corner = stablehlo.slice %batched [0:2, 0:4, 1:2, 0:1] : (tensor<2x4x2x1xf32>) -> tensor<2x4x1x1xf32>
  %outer = stablehlo.reshape %corner : (tensor<2x4x1x1xf32>) -> tensor<2x4x1xf32>
  %three = stablehlo.constant dense<3.0> : tensor<2xf32>
  %norm:3 = "stablehlo.batch_norm_training"(%x, %three, %three) {epsilon = 11.0 : f32, feature_index = 1 : i64}
    : (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>, tensor<2xf32>)
  %running:2 = "chlo.scan"(%x, %three) ({
  ^bb0(%row: tensor<2xf32>, %total: tensor<2xf32>):
    %sum = stablehlo.add %row, %total : tensor<2xf32>
    stablehlo.return %sum, %sum : tensor<2xf32>, tensor<2xf32>
  }) {dimension = 0 : i64, is_reverse = true, operandSegmentSizes = array<i32: 1, 1>, resultSegmentSizes = array<i32: 1, 1>}
    : (tensor<4x2xf32>, tensor<2xf32>) -> (tensor<4x2xf32>, tensor<2xf32>)
  return %ragged, %squares, %outer, %norm#0, %norm#2, %running#0
    : tensor<4x1xf32>, tensor<2xf32>, tensor<2x4x1xf32>, tensor<4x2xf32>, tensor<2xf32>, tensor<4x2xf32>
}
