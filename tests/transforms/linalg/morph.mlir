// RUN: opt --linalg-morph-ops=named-to-category --simplify-depthwise-conv
func.func @named(%x: tensor<1x4x4x2xf32>, %w: tensor<2x2x2x1xf32>, %y: tensor<1x3x3x2x1xf32>) -> tensor<1x3x3x2x1xf32> {
  %0 = linalg.tanh ins(%x : tensor<1x4x4x2xf32>) outs(%x : tensor<1x4x4x2xf32>) -> tensor<1x4x4x2xf32>
  %1 = linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<1> : tensor<2xi64>, strides = dense<1> : tensor<2xi64>} ins(%0, %w : tensor<1x4x4x2xf32>, tensor<2x2x2x1xf32>) outs(%y : tensor<1x3x3x2x1xf32>) -> tensor<1x3x3x2x1xf32>
  return %1 : tensor<1x3x3x2x1xf32>
}
