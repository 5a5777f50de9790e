// RUN: opt --transform-interpreter
// DIFFERS: each tap reads its own part of the image, and the filter is stretched by a broadcast.

func.func @main(%image: tensor<2x8x3xi8>, %filter: tensor<2x3xi8>, %init: tensor<2x3x3xi32>) -> tensor<2x3x3xi32> {
  %r = linalg.depthwise_conv_1d_nwc_wc {dilations = dense<2> : vector<1xi64>, strides = dense<2> : vector<1xi64>}
    ins(%image, %filter : tensor<2x8x3xi8>, tensor<2x3xi8>) outs(%init : tensor<2x3x3xi32>) -> tensor<2x3x3xi32>
  return %r : tensor<2x3x3xi32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    %g = transform.structured.vectorize_children_and_apply_patterns %f {flatten_1d_depthwise_conv}
      : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
