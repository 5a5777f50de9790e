// RUN: run --input 5xf32=3,1,4,1,5
func.func private @greater(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.maximum %a, %b : tensor<f32>
  return %0 : tensor<f32>
}

func.func @main(%x: tensor<5xf32>) -> (tensor<5xf32>, tensor<3xf32>, tensor<5xf32>, tensor<1x2x3xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %from_the_end = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {window_dimensions = array<i64: 5>, padding = dense<[[0, 4]]> : tensor<1x2xi64>} : (tensor<5xf32>, tensor<f32>) -> tensor<5xf32>
  %pooled = "stablehlo.reduce_window"(%x, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %most = func.call @greater(%a, %b) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    stablehlo.return %most : tensor<f32>
  }) {window_dimensions = array<i64: 3>, window_strides = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>}
    : (tensor<5xf32>, tensor<f32>) -> tensor<3xf32>
  %gradient = "stablehlo.select_and_scatter"(%x, %pooled, %zero) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %keeps = stablehlo.compare GE, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %keeps : tensor<i1>
  }, {
  ^bb0(%a: tensor<f32>, %b: tensor<f32>):
    %sum = stablehlo.add %a, %b : tensor<f32>
    stablehlo.return %sum : tensor<f32>
  }) {window_dimensions = array<i64: 3>, window_strides = array<i64: 2>, padding = dense<1> : tensor<1x2xi64>}
    : (tensor<5xf32>, tensor<3xf32>, tensor<f32>) -> tensor<5xf32>
  %both = stablehlo.concatenate %x, %from_the_end, dim = 0 : (tensor<5xf32>, tensor<5xf32>) -> tensor<10xf32>
  %channels = stablehlo.reshape %both : (tensor<10xf32>) -> tensor<1x2x5xf32>
  %kernel = stablehlo.constant dense<[[[1.0, 10.0]], [[-1.0, 2.0]]]> : tensor<2x1x2xf32>
  %grouped = stablehlo.convolution(%channels, %kernel) dim_numbers = [b, f, 0]x[o, i, 0]->[b, f, 0],
    window = {stride = [3], pad = [[1, 0]], lhs_dilate = [2], rhs_dilate = [2], reverse = [true]}
    {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x2x5xf32>, tensor<2x1x2xf32>) -> tensor<1x2x3xf32>
  return %from_the_end, %pooled, %gradient, %grouped : tensor<5xf32>, tensor<3xf32>, tensor<5xf32>, tensor<1x2x3xf32>
}
