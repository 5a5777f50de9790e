// RUN: opt --transform-interpreter --split-input-file

func.func @ragged(%image: tensor<2x7x10x5xf32>, %filter: tensor<3x3x3x5xf32>, %start: tensor<2x5x8x3xf32>) -> tensor<2x5x8x3xf32> {
  %0 = linalg.conv_2d_nhwc_fhwc ins(%image, %filter : tensor<2x7x10x5xf32>, tensor<3x3x3x5xf32>) outs(%start : tensor<2x5x8x3xf32>) -> tensor<2x5x8x3xf32>
  return %0 : tensor<2x5x8x3xf32>
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %op = transform.structured.match ops{["linalg.conv_2d_nhwc_fhwc"]} in %module : (!transform.any_op) -> !transform.any_op
    %last = transform.structured.winograd_conv2d %op {fmr = 1 : i32} : (!transform.any_op) -> !transform.any_op
    %transforms = transform.structured.match ops{["linalg.winograd_filter_transform", "linalg.winograd_input_transform", "linalg.winograd_output_transform"]} in %module : (!transform.any_op) -> !transform.any_op
    %loops = transform.structured.decompose_winograd_op %transforms : (!transform.any_op) -> !transform.any_op
    transform.yield
  }
}
