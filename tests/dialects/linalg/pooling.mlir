// RUN: opt --allow-unregistered-dialect

func.func @pooling_nchw_max(
    %m2x3x9x8_f16: memref<2x3x9x8xf16>, %m3x4_f16: memref<3x4xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.pooling_nchw_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x9x8_f16, %m3x4_f16 : memref<2x3x9x8xf16>, memref<3x4xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @pooling_nchw_sum(
    %m2x3x9x8_f16: memref<2x3x9x8xf16>, %m3x4_f16: memref<3x4xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.pooling_nchw_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x3x9x8_f16, %m3x4_f16 : memref<2x3x9x8xf16>, memref<3x4xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @pooling_ncw_max(%m2x3x8_f16: memref<2x3x8xf16>, %m2_f16: memref<2xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.pooling_ncw_max {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x3x8_f16, %m2_f16 : memref<2x3x8xf16>, memref<2xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @pooling_ncw_sum(%m2x3x8_f16: memref<2x3x8xf16>, %m2_f16: memref<2xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.pooling_ncw_sum {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x3x8_f16, %m2_f16 : memref<2x3x8xf16>, memref<2xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @pooling_ndhwc_max(
    %m2x8x6x6x3_f16: memref<2x8x6x6x3xf16>, %m4x2x3_f16: memref<4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.pooling_ndhwc_max {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x8x6x6x3_f16, %m4x2x3_f16 : memref<2x8x6x6x3xf16>, memref<4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @pooling_ndhwc_min(
    %m2x8x6x6x3_f16: memref<2x8x6x6x3xf16>, %m4x2x3_f16: memref<4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.pooling_ndhwc_min {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x8x6x6x3_f16, %m4x2x3_f16 : memref<2x8x6x6x3xf16>, memref<4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @pooling_ndhwc_sum(
    %m2x8x6x6x3_f16: memref<2x8x6x6x3xf16>, %m4x2x3_f16: memref<4x2x3xf16>, %m2x3x4x2x3: memref<2x3x4x2x3xf32>) {
  linalg.pooling_ndhwc_sum {dilations = dense<[1, 2, 1]> : tensor<3xi64>, strides = dense<[2, 1, 3]> : vector<3xi64>} ins(%m2x8x6x6x3_f16, %m4x2x3_f16 : memref<2x8x6x6x3xf16>, memref<4x2x3xf16>) outs(%m2x3x4x2x3 : memref<2x3x4x2x3xf32>)
  return
}

func.func @pooling_nhwc_max(
    %m2x7x10x2_f16: memref<2x7x10x2xf16>, %m3x4_f16: memref<3x4xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.pooling_nhwc_max {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_f16, %m3x4_f16 : memref<2x7x10x2xf16>, memref<3x4xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @pooling_nhwc_max_unsigned(
    %m2x7x10x2_i8: memref<2x7x10x2xi8>, %m3x4_i8: memref<3x4xi8>, %m2x3x4x2_i32: memref<2x3x4x2xi32>) {
  linalg.pooling_nhwc_max_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_i8, %m3x4_i8 : memref<2x7x10x2xi8>, memref<3x4xi8>) outs(%m2x3x4x2_i32 : memref<2x3x4x2xi32>)
  return
}

func.func @pooling_nhwc_min(
    %m2x7x10x2_f16: memref<2x7x10x2xf16>, %m3x4_f16: memref<3x4xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.pooling_nhwc_min {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_f16, %m3x4_f16 : memref<2x7x10x2xf16>, memref<3x4xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @pooling_nhwc_min_unsigned(
    %m2x7x10x2_i8: memref<2x7x10x2xi8>, %m3x4_i8: memref<3x4xi8>, %m2x3x4x2_i32: memref<2x3x4x2xi32>) {
  linalg.pooling_nhwc_min_unsigned {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_i8, %m3x4_i8 : memref<2x7x10x2xi8>, memref<3x4xi8>) outs(%m2x3x4x2_i32 : memref<2x3x4x2xi32>)
  return
}

func.func @pooling_nhwc_sum(
    %m2x7x10x2_f16: memref<2x7x10x2xf16>, %m3x4_f16: memref<3x4xf16>, %m2x3x4x2: memref<2x3x4x2xf32>) {
  linalg.pooling_nhwc_sum {dilations = dense<[1, 2]> : tensor<2xi64>, strides = dense<[2, 1]> : vector<2xi64>} ins(%m2x7x10x2_f16, %m3x4_f16 : memref<2x7x10x2xf16>, memref<3x4xf16>) outs(%m2x3x4x2 : memref<2x3x4x2xf32>)
  return
}

func.func @pooling_nwc_max(%m2x6x4_f16: memref<2x6x4xf16>, %m2_f16: memref<2xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.pooling_nwc_max {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x4_f16, %m2_f16 : memref<2x6x4xf16>, memref<2xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @pooling_nwc_max_unsigned(
    %m2x6x4_i8: memref<2x6x4xi8>, %m2_i8: memref<2xi8>, %m2x3x4_i32: memref<2x3x4xi32>) {
  linalg.pooling_nwc_max_unsigned {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x4_i8, %m2_i8 : memref<2x6x4xi8>, memref<2xi8>) outs(%m2x3x4_i32 : memref<2x3x4xi32>)
  return
}

func.func @pooling_nwc_min(%m2x6x4_f16: memref<2x6x4xf16>, %m2_f16: memref<2xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.pooling_nwc_min {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x4_f16, %m2_f16 : memref<2x6x4xf16>, memref<2xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}

func.func @pooling_nwc_min_unsigned(
    %m2x6x4_i8: memref<2x6x4xi8>, %m2_i8: memref<2xi8>, %m2x3x4_i32: memref<2x3x4xi32>) {
  linalg.pooling_nwc_min_unsigned {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x4_i8, %m2_i8 : memref<2x6x4xi8>, memref<2xi8>) outs(%m2x3x4_i32 : memref<2x3x4xi32>)
  return
}

func.func @pooling_nwc_sum(%m2x6x4_f16: memref<2x6x4xf16>, %m2_f16: memref<2xf16>, %m2x3x4: memref<2x3x4xf32>) {
  linalg.pooling_nwc_sum {dilations = dense<[1]> : tensor<1xi64>, strides = dense<[2]> : vector<1xi64>} ins(%m2x6x4_f16, %m2_f16 : memref<2x6x4xf16>, memref<2xf16>) outs(%m2x3x4 : memref<2x3x4xf32>)
  return
}
