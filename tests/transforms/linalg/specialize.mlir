// RUN: opt --linalg-generalize-named-ops --linalg-specialize-generic-ops
func.func @round_trip(%a: tensor<2x3xf32>, %b: tensor<3x2xf32>, %c: tensor<2x2xf32>, %value: f32) -> tensor<2x2xf32> {
  %0 = linalg.fill ins(%value : f32) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %1 = linalg.transpose ins(%a : tensor<2x3xf32>) outs(%b : tensor<3x2xf32>) permutation = [1, 0]
  %2 = linalg.matmul ins(%a, %1 : tensor<2x3xf32>, tensor<3x2xf32>) outs(%0 : tensor<2x2xf32>) -> tensor<2x2xf32>
  %3 = linalg.div ins(%2, %0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  %stays_generic = linalg.max ins(%3, %0 : tensor<2x2xf32>, tensor<2x2xf32>) outs(%c : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %stays_generic : tensor<2x2xf32>
}
func.func @windows(%x: tensor<1x9x2xf32>, %w: tensor<2x2x3xf32>, %y: tensor<1x3x3xf32>, %window: tensor<2xf32>, %z: tensor<1x2x3xf32>) -> tensor<1x2x3xf32> {
  %0 = linalg.conv_1d_nwc_wcf {dilations = dense<2> : tensor<1xi64>, strides = dense<3> : tensor<1xi64>} ins(%x, %w : tensor<1x9x2xf32>, tensor<2x2x3xf32>) outs(%y : tensor<1x3x3xf32>) -> tensor<1x3x3xf32>
  %1 = linalg.pooling_nwc_min {dilations = dense<1> : tensor<1xi64>, strides = dense<1> : tensor<1xi64>} ins(%0, %window : tensor<1x3x3xf32>, tensor<2xf32>) outs(%z : tensor<1x2x3xf32>) -> tensor<1x2x3xf32>
  return %1 : tensor<1x2x3xf32>
}
