// RUN: opt --mlir-print-op-generic
// The generic form shows the bodies and indexing maps that the names imply.

func.func @conv_1d(%m4_f16: memref<4xf16>, %m3_f16: memref<3xf16>, %m2: memref<2xf32>) {
  linalg.conv_1d ins(%m4_f16, %m3_f16 : memref<4xf16>, memref<3xf16>) outs(%m2 : memref<2xf32>)
  return
}

func.func @conv_1d_ncw_fcw(%m2x2x9_f16: memref<2x2x9xf16>, %m3x2x3_f16: memref<3x2x3xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.conv_1d_ncw_fcw {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x2x9_f16, %m3x2x3_f16 : memref<2x2x9xf16>, memref<3x2x3xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @conv_1d_nwc_wcf(%m2x6x3_f16: memref<2x6x3xf16>, %m2x3x4_f16: memref<2x3x4xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.conv_1d_nwc_wcf {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x3_f16, %m2x3x4_f16 : memref<2x6x3xf16>, memref<2x3x4xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @conv_2d(%m5x4_f16: memref<5x4xf16>, %m4x2_f16: memref<4x2xf16>, %m2x3: memref<2x3xf32>) {
  linalg.conv_2d ins(%m5x4_f16, %m4x2_f16 : memref<5x4xf16>, memref<4x2xf16>) outs(%m2x3 : memref<2x3xf32>)
  return
}

func.func @conv_2d_nchw_fchw(
    %m2x3x10x4_f16: memref<2x3x10x4xf16>, %m3x3x4x2_f16: memref<3x3x4x2xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.conv_2d_nchw_fchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x10x4_f16, %m3x3x4x2_f16 : memref<2x3x10x4xf16>, memref<3x3x4x2xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @conv_2d_nchw_fchw_q(
    %m2x3x10x4_i8: memref<2x3x10x4xi8>, %m3x3x4x2_i8: memref<3x3x4x2xi8>, %k: i32,
    %m2x3x4x2_i32: memref<2x3x4x2xi32>) {
  linalg.conv_2d_nchw_fchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x10x4_i8, %m3x3x4x2_i8, %k, %k : memref<2x3x10x4xi8>, memref<3x3x4x2xi8>, i32, i32) outs(%m2x3x4x2_i32 : memref<2x3x4x2xi32>)
  return
}

func.func @conv_2d_ngchw_fgchw(
    %m2x3x4x4x7_f16: memref<2x3x4x4x7xf16>, %m4x3x4x2x3_f16: memref<4x3x4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.conv_2d_ngchw_fgchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x4x4x7_f16, %m4x3x4x2x3_f16 : memref<2x3x4x4x7xf16>, memref<4x3x4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @conv_2d_ngchw_gfchw(
    %m2x3x4x4x7_f16: memref<2x3x4x4x7xf16>, %m3x4x4x2x3_f16: memref<3x4x4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.conv_2d_ngchw_gfchw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x4x4x7_f16, %m3x4x4x2x3_f16 : memref<2x3x4x4x7xf16>, memref<3x4x4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @conv_2d_ngchw_gfchw_q(
    %m2x3x4x4x7_i8: memref<2x3x4x4x7xi8>, %m3x4x4x2x3_i8: memref<3x4x4x2x3xi8>, %k: i32,
    %m2x3x4x2x3_i32: memref<2x3x4x2x3xi32>) {
  linalg.conv_2d_ngchw_gfchw_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x4x4x7_i8, %m3x4x4x2x3_i8, %k, %k : memref<2x3x4x4x7xi8>, memref<3x4x4x2x3xi8>, i32, i32) outs(%m2x3x4x2x3_i32 : memref<2x3x4x2x3xi32>)
  return
}

func.func @conv_2d_nhwc_fhwc(
    %m2x7x10x2_f16: memref<2x7x10x2xf16>, %m2x3x4x2_f16: memref<2x3x4x2xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.conv_2d_nhwc_fhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_f16, %m2x3x4x2_f16 : memref<2x7x10x2xf16>, memref<2x3x4x2xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @conv_2d_nhwc_fhwc_q(
    %m2x7x10x2_i8: memref<2x7x10x2xi8>, %m2x3x4x2_i8: memref<2x3x4x2xi8>, %k: i32,
    %m2x3x4x2_i32: memref<2x3x4x2xi32>) {
  linalg.conv_2d_nhwc_fhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_i8, %m2x3x4x2_i8, %k, %k : memref<2x7x10x2xi8>, memref<2x3x4x2xi8>, i32, i32) outs(%m2x3x4x2_i32 : memref<2x3x4x2xi32>)
  return
}

func.func @conv_2d_nhwc_hwcf(
    %m2x7x10x2_f16: memref<2x7x10x2xf16>, %m3x4x2x2_f16: memref<3x4x2x2xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.conv_2d_nhwc_hwcf {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_f16, %m3x4x2x2_f16 : memref<2x7x10x2xf16>, memref<3x4x2x2xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @conv_2d_nhwc_hwcf_q(
    %m2x7x10x2_i8: memref<2x7x10x2xi8>, %m3x4x2x2_i8: memref<3x4x2x2xi8>, %k: i32,
    %m2x3x4x2_i32: memref<2x3x4x2xi32>) {
  linalg.conv_2d_nhwc_hwcf_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_i8, %m3x4x2x2_i8, %k, %k : memref<2x7x10x2xi8>, memref<3x4x2x2xi8>, i32, i32) outs(%m2x3x4x2_i32 : memref<2x3x4x2xi32>)
  return
}

func.func @conv_2d_nhwgc_gfhwc(
    %m2x8x6x2x3_f16: memref<2x8x6x2x3xf16>, %m2x3x4x2x3_f16: memref<2x3x4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.conv_2d_nhwgc_gfhwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x8x6x2x3_f16, %m2x3x4x2x3_f16 : memref<2x8x6x2x3xf16>, memref<2x3x4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @conv_2d_nhwgc_gfhwc_q(
    %m2x8x6x2x3_i8: memref<2x8x6x2x3xi8>, %m2x3x4x2x3_i8: memref<2x3x4x2x3xi8>, %k: i32,
    %m2x3x4x2x3_i32: memref<2x3x4x2x3xi32>) {
  linalg.conv_2d_nhwgc_gfhwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x8x6x2x3_i8, %m2x3x4x2x3_i8, %k, %k : memref<2x8x6x2x3xi8>, memref<2x3x4x2x3xi8>, i32, i32) outs(%m2x3x4x2x3_i32 : memref<2x3x4x2x3xi32>)
  return
}

func.func @conv_3d(%m3x5x7_f16: memref<3x5x7xf16>, %m2x3x4_f16: memref<2x3x4xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.conv_3d ins(%m3x5x7_f16, %m2x3x4_f16 : memref<3x5x7xf16>, memref<2x3x4xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @conv_3d_ncdhw_fcdhw(
    %m2x4x8x6x10_f16: memref<2x4x8x6x10xf16>, %m3x4x2x3x4_f16: memref<3x4x2x3x4xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.conv_3d_ncdhw_fcdhw {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x4x8x6x10_f16, %m3x4x2x3x4_f16 : memref<2x4x8x6x10xf16>, memref<3x4x2x3x4xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @conv_3d_ndhwc_dhwcf(
    %m2x8x6x6x4_f16: memref<2x8x6x6x4xf16>, %m4x2x3x4x3_f16: memref<4x2x3x4x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.conv_3d_ndhwc_dhwcf {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x8x6x6x4_f16, %m4x2x3x4x3_f16 : memref<2x8x6x6x4xf16>, memref<4x2x3x4x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @conv_3d_ndhwc_dhwcf_q(
    %m2x8x6x6x4_i8: memref<2x8x6x6x4xi8>, %m4x2x3x4x3_i8: memref<4x2x3x4x3xi8>, %k: i32,
    %m2x3x4x2x3_i32: memref<2x3x4x2x3xi32>) {
  linalg.conv_3d_ndhwc_dhwcf_q {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x8x6x6x4_i8, %m4x2x3x4x3_i8, %k, %k : memref<2x8x6x6x4xi8>, memref<4x2x3x4x3xi8>, i32, i32) outs(%m2x3x4x2x3_i32 : memref<2x3x4x2x3xi32>)
  return
}

func.func @depthwise_conv_1d_ncw_cw(
    %m2x4x6_f16: memref<2x4x6xf16>, %m4x2_f16: memref<4x2xf16>, %m2x4x3: memref<2x4x3xf32>) {
  linalg.depthwise_conv_1d_ncw_cw {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x4x6_f16, %m4x2_f16 : memref<2x4x6xf16>, memref<4x2xf16>) outs(%m2x4x3 : memref<2x4x3xf32>)
  return
}

func.func @depthwise_conv_1d_nwc_wc(
    %m2x6x4_f16: memref<2x6x4xf16>, %m2x4_f16: memref<2x4xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.depthwise_conv_1d_nwc_wc {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x4_f16, %m2x4_f16 : memref<2x6x4xf16>, memref<2x4xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @depthwise_conv_1d_nwc_wcm(
    %m2x7x4_f16: memref<2x7x4xf16>, %m3x4x2_f16: memref<3x4x2xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.depthwise_conv_1d_nwc_wcm {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x7x4_f16, %m3x4x2_f16 : memref<2x7x4xf16>, memref<3x4x2xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @depthwise_conv_2d_nchw_chw(
    %m2x2x7x10_f16: memref<2x2x7x10xf16>, %m2x3x4_f16: memref<2x3x4xf16>, %m2x2x3x4: memref<2x2x3x4xf32>) {
  linalg.depthwise_conv_2d_nchw_chw {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x2x7x10_f16, %m2x3x4_f16 : memref<2x2x7x10xf16>, memref<2x3x4xf16>) outs(%m2x2x3x4 : memref<2x2x3x4xf32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwc(
    %m2x7x10x2_f16: memref<2x7x10x2xf16>, %m3x4x2_f16: memref<3x4x2xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwc {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_f16, %m3x4x2_f16 : memref<2x7x10x2xf16>, memref<3x4x2xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwc_q(
    %m2x7x10x2_i8: memref<2x7x10x2xi8>, %m3x4x2_i8: memref<3x4x2xi8>, %k: i32,
    %m2x3x4x2_i32: memref<2x3x4x2xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwc_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_i8, %m3x4x2_i8, %k, %k : memref<2x7x10x2xi8>, memref<3x4x2xi8>, i32, i32) outs(%m2x3x4x2_i32 : memref<2x3x4x2xi32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm(
    %m2x8x6x2_f16: memref<2x8x6x2xf16>, %m4x2x2x3_f16: memref<4x2x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x8x6x2_f16, %m4x2x2x3_f16 : memref<2x8x6x2xf16>, memref<4x2x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @depthwise_conv_2d_nhwc_hwcm_q(
    %m2x8x6x2_i8: memref<2x8x6x2xi8>, %m4x2x2x3_i8: memref<4x2x2x3xi8>, %k: i32,
    %m2x3x4x2x3_i32: memref<2x3x4x2x3xi32>) {
  linalg.depthwise_conv_2d_nhwc_hwcm_q {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x8x6x2_i8, %m4x2x2x3_i8, %k, %k : memref<2x8x6x2xi8>, memref<4x2x2x3xi8>, i32, i32) outs(%m2x3x4x2x3_i32 : memref<2x3x4x2x3xi32>)
  return
}

func.func @depthwise_conv_3d_ncdhw_cdhw(
    %m2x3x7x10x5_f16: memref<2x3x7x10x5xf16>, %m3x3x4x2_f16: memref<3x3x4x2xf16>, %m2x3x3x4x2: memref<2x3x3x4x2xf32>) {
  linalg.depthwise_conv_3d_ncdhw_cdhw {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x3x7x10x5_f16, %m3x3x4x2_f16 : memref<2x3x7x10x5xf16>, memref<3x3x4x2xf16>) outs(%m2x3x3x4x2 : memref<2x3x3x4x2xf32>)
  return
}

func.func @depthwise_conv_3d_ndhwc_dhwc(
    %m2x7x10x5x3_f16: memref<2x7x10x5x3xf16>, %m3x4x2x3_f16: memref<3x4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwc {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x7x10x5x3_f16, %m3x4x2x3_f16 : memref<2x7x10x5x3xf16>, memref<3x4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @depthwise_conv_3d_ndhwc_dhwcm(
    %m2x8x6x6x4_f16: memref<2x8x6x6x4xf16>, %m4x2x3x4x3_f16: memref<4x2x3x4x3xf16>, %m2x3x4x2x4x3: memref<2x3x4x2x4x3xf32>) {
  linalg.depthwise_conv_3d_ndhwc_dhwcm {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x8x6x6x4_f16, %m4x2x3x4x3_f16 : memref<2x8x6x6x4xf16>, memref<4x2x3x4x3xf16>) outs(%m2x3x4x2x4x3 : memref<2x3x4x2x4x3xf32>)
  return
}
