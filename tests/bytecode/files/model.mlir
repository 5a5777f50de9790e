func.func @main(%image: tensor<1x4x4x2xf32>, %kernel: tensor<2x2x2x3xf32>, %rows: tensor<2x1xi32>) -> (tensor<2x3xf32>, tensor<3xi1>) {
  %features = stablehlo.convolution(%image, %kernel) dim_numbers = [b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f], window = {stride = [2, 2]} {batch_group_count = 1 : i64, feature_group_count = 1 : i64} : (tensor<1x4x4x2xf32>, tensor<2x2x2x3xf32>) -> tensor<1x2x2x3xf32>
  %flat = stablehlo.reshape %features : (tensor<1x2x2x3xf32>) -> tensor<4x3xf32>
  %picked = "stablehlo.gather"(%flat, %rows) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 3>}> : (tensor<4x3xf32>, tensor<2x1xi32>) -> tensor<2x3xf32>
  %weights = stablehlo.constant dense<[[1.0, 2.0, 3.0], [4.0, 5.0, 6.0], [7.0, 8.0, 9.0]]> : tensor<3x3xf32>
  %product = stablehlo.dot_general %picked, %weights, contracting_dims = [1] x [0], precision = [HIGH, DEFAULT] : (tensor<2x3xf32>, tensor<3x3xf32>) -> tensor<2x3xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %sums = stablehlo.reduce(%product init: %zero) applies stablehlo.add across dimensions = [0] : (tensor<2x3xf32>, tensor<f32>) -> tensor<3xf32>
  %grown = call @grow(%sums) : (tensor<3xf32>) -> tensor<3xf32>
  %is_larger = stablehlo.compare GT, %grown, %sums : (tensor<3xf32>, tensor<3xf32>) -> tensor<3xi1>
  return %product, %is_larger : tensor<2x3xf32>, tensor<3xi1>
}
func.func private @grow(%x: tensor<3xf32> {my.note = "kept"}) -> tensor<3xf32> {
  %y = stablehlo.exponential %x : tensor<3xf32>
  %z = stablehlo.custom_call @shift(%y) {has_side_effect = true} : (tensor<3xf32>) -> tensor<3xf32>
  return %z : tensor<3xf32>
}
