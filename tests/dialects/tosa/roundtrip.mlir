// RUN: opt

module {
  func.func @elementwise(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xi32>, %arg2: tensor<1x4xf32>, %arg3: tensor<2x4xi1>) {
    %0 = tosa.abs %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %1 = tosa.ceil %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %2 = tosa.exp %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %3 = tosa.floor %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %4 = tosa.log %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %5 = tosa.reciprocal %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %6 = tosa.rsqrt %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %7 = tosa.cos %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %8 = tosa.sin %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %9 = tosa.erf %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %10 = tosa.sigmoid %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %11 = tosa.tanh %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %12 = tosa.identity %arg0 : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %13 = tosa.bitwise_not %arg1 : (tensor<2x4xi32>) -> tensor<2x4xi32>
    %14 = tosa.clz %arg1 : (tensor<2x4xi32>) -> tensor<2x4xi32>
    %15 = tosa.add %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
    %16 = tosa.sub %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
    %17 = tosa.pow %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
    %18 = tosa.minimum %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
    %19 = tosa.bitwise_and %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %20 = tosa.bitwise_or %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %21 = tosa.bitwise_xor %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %22 = tosa.logical_left_shift %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %23 = tosa.logical_right_shift %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %24 = tosa.intdiv %arg1, %arg1 : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %25 = tosa.logical_and %arg3, %arg3 : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
    %26 = tosa.logical_or %arg3, %arg3 : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
    %27 = tosa.logical_xor %arg3, %arg3 : (tensor<2x4xi1>, tensor<2x4xi1>) -> tensor<2x4xi1>
    %28 = tosa.equal %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xi1>
    %29 = tosa.greater %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xi1>
    %30 = tosa.greater_equal %arg0, %arg2 : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xi1>
    return
  }
  func.func @reductions(%arg0: tensor<2x4xf32>, %arg1: tensor<2x4xi1>) {
    %0 = tosa.reduce_min %arg0 {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<1x4xf32>
    %1 = tosa.reduce_sum %arg0 {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<1x4xf32>
    %2 = tosa.reduce_product %arg0 {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<1x4xf32>
    %3 = tosa.reduce_all %arg1 {axis = 1 : i32} : (tensor<2x4xi1>) -> tensor<2x1xi1>
    %4 = tosa.reduce_any %arg1 {axis = 1 : i32} : (tensor<2x4xi1>) -> tensor<2x1xi1>
    return
  }
  func.func @shapes(%arg0: tensor<2x4xf32>) {
    %0 = tosa.const_shape  {values = dense<[4, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %1 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = tosa.const_shape  {values = dense<8> : tensor<1xindex>} : () -> !tosa.shape<1>
    %3 = tosa.const_shape  {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %4 = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
    %5 = "tosa.const"() <{values = dense<2> : tensor<1xi32>}> : () -> tensor<1xi32>
    %6 = tosa.add_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %7 = tosa.div_ceil_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %8 = tosa.div_floor_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %9 = tosa.max_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %10 = tosa.min_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %11 = tosa.mod_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %12 = tosa.mul_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %13 = tosa.sub_shape %0, %1 : (!tosa.shape<2>, !tosa.shape<2>) -> !tosa.shape<2>
    %14 = tosa.exp2_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    %15 = tosa.log2_ceil_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    %16 = tosa.log2_floor_shape %0 : (!tosa.shape<2>) -> !tosa.shape<2>
    %17 = tosa.concat_shape %0, %2 : (!tosa.shape<2>, !tosa.shape<1>) -> !tosa.shape<3>
    %18 = tosa.dim %arg0 {axis = 1 : i32} : (tensor<2x4xf32>) -> !tosa.shape<1>
    %19 = tosa.slice_shape %3, %4, %5 : (!tosa.shape<4>, tensor<1xi32>, tensor<1xi32>) -> !tosa.shape<2>
    return
  }
  func.func @modes(%arg0: tensor<2x4xf32>, %arg1: tensor<1x4xf32>, %arg2: i32, %arg3: i8, %arg4: tensor<1x8x8x4xf32>, %arg5: tensor<2x4xi32>, %arg6: tensor<2x4xi1>, %arg7: tensor<2x4xi8>, %arg8: tensor<1xi8>, %arg9: tensor<256xi8>, %arg10: tensor<1xi32>, %arg11: tensor<1x2x32xf8E4M3FN>, %arg12: tensor<1x2x1xf8E8M0FNU>, %arg13: tensor<1x2x32xf32>) {
    %0 = tosa.const_shape  {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %2 = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
    %3 = tosa.maximum %arg0, %arg1 {nan_mode = IGNORE} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
    %4 = tosa.clamp %arg0 {max_val = 6.000000e+00 : f32, min_val = 0.000000e+00 : f32, nan_mode = IGNORE} : (tensor<2x4xf32>) -> tensor<2x4xf32>
    %5 = tosa.reduce_max %arg0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x4xf32>) -> tensor<1x4xf32>
    %6 = tosa.argmax %arg0 {axis = 0 : i32, nan_mode = IGNORE} : (tensor<2x4xf32>) -> tensor<4xi32>
    %7 = tosa.apply_scale %arg2, %arg2, %arg3 {rounding_mode = SINGLE_ROUND} : (i32, i32, i8) -> i32
    %8 = tosa.resize %arg4, %0, %1, %1 {mode = BILINEAR} : (tensor<1x8x8x4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x15x15x4xf32>
    %9 = tosa.arithmetic_right_shift %arg5, %arg5 {round = true} : (tensor<2x4xi32>, tensor<2x4xi32>) -> tensor<2x4xi32>
    %10 = tosa.logical_not %arg6 : (tensor<2x4xi1>) -> tensor<2x4xi1>
    %11 = tosa.cast %arg0 : (tensor<2x4xf32>) -> tensor<2x4xi32>
    %12 = tosa.mul %arg7, %arg7, %2 : (tensor<2x4xi8>, tensor<2x4xi8>, tensor<1xi8>) -> tensor<2x4xi32>
    %13 = tosa.negate %arg7, %2, %arg8 : (tensor<2x4xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4xi8>
    %14 = tosa.select %arg6, %arg0, %arg1 : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<2x4xf32>
    %15 = tosa.table %arg7, %arg9 : (tensor<2x4xi8>, tensor<256xi8>) -> tensor<2x4xi8>
    %16 = tosa.rescale %arg7, %arg10, %arg8, %arg8, %arg8 {input_unsigned = false, output_unsigned = true, per_channel = false, rounding_mode = DOUBLE_ROUND, scale32 = true} : (tensor<2x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4xi8>
    %17 = tosa.cast_from_block_scaled %arg11, %arg12 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x32xf32>
    %output_data, %output_scale = tosa.cast_to_block_scaled %arg13 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>)
    %18 = tosa.matmul_t_block_scaled %arg11, %arg12, %arg11, %arg12 {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x2xf32>
    return
  }
  func.func @network(%arg0: tensor<1x8x8x4xf32>, %arg1: tensor<4x3x3x4xf32>, %arg2: tensor<4xf32>, %arg3: tensor<1xf32>, %arg4: tensor<3x3x4x1xf32>, %arg5: tensor<1x4x4x4x4xf32>, %arg6: tensor<4x1x1x1x4xf32>, %arg7: tensor<2x4x4xf32>) {
    %0 = tosa.conv2d %arg0, %arg1, %arg2, %arg3, %arg3 {acc_type = f32, dilation = array<i64: 1, 1>, local_bound = true, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
    %1 = tosa.depthwise_conv2d %arg0, %arg4, %arg3, %arg3, %arg3 {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>, tensor<3x3x4x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
    %2 = tosa.conv3d %arg5, %arg6, %arg2, %arg3, %arg3 {acc_type = f32, dilation = array<i64: 2, 2, 2>, pad = array<i64: 0, 0, 0, 0, 0, 0>, stride = array<i64: 1, 1, 1>} : (tensor<1x4x4x4x4xf32>, tensor<4x1x1x1x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x4x4xf32>
    %3 = tosa.transpose_conv2d %arg0, %arg1, %arg2, %arg3, %arg3 {acc_type = f32, out_pad = array<i64: -1, -1, -1, -1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
    %4 = tosa.avg_pool2d %arg0, %arg3, %arg3 {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
    %5 = tosa.max_pool2d %arg0 {kernel = array<i64: 3, 3>, nan_mode = IGNORE, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
    %6 = tosa.matmul %arg7, %arg7, %arg3, %arg3 : (tensor<2x4x4xf32>, tensor<2x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4xf32>
    %output_real, %output_imag = tosa.fft2d %arg7, %arg7 {inverse = true, local_bound = true} : (tensor<2x4x4xf32>, tensor<2x4x4xf32>) -> (tensor<2x4x4xf32>, tensor<2x4x4xf32>)
    %output_real_0, %output_imag_1 = tosa.rfft2d %arg7 {local_bound = true} : (tensor<2x4x4xf32>) -> (tensor<2x4x3xf32>, tensor<2x4x3xf32>)
    return
  }
  func.func @layout(%arg0: tensor<2x4xf32>, %arg1: tensor<1x4xf32>, %arg2: tensor<2x4x4xf32>, %arg3: tensor<2x4xi32>, %arg4: tensor<*xf32>) {
    %0 = tosa.const_shape  {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
    %1 = "tosa.const"() <{values = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %2 = tosa.const_shape  {values = dense<[4, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %3 = tosa.const_shape  {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
    %4 = tosa.const_shape  {values = dense<[1, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
    %5 = tosa.concat %arg0, %arg1 {axis = 0 : i32} : (tensor<2x4xf32>, tensor<1x4xf32>) -> tensor<3x4xf32>
    %6 = tosa.gather %arg2, %arg3 : (tensor<2x4x4xf32>, tensor<2x4xi32>) -> tensor<2x4x4xf32>
    %7 = tosa.scatter %arg2, %arg3, %arg2 : (tensor<2x4x4xf32>, tensor<2x4xi32>, tensor<2x4x4xf32>) -> tensor<2x4x4xf32>
    %8 = tosa.pad %arg0, %0, %1 : (tensor<2x4xf32>, !tosa.shape<4>, tensor<1xf32>) -> tensor<4x4xf32>
    %9 = tosa.reshape %arg0, %2 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<4x2xf32>
    %10 = tosa.reverse %arg4 {axis = 3 : i32} : (tensor<*xf32>) -> tensor<*xf32>
    %11 = tosa.slice %arg0, %3, %4 : (tensor<2x4xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x2xf32>
    %12 = tosa.tile %arg0, %4 : (tensor<2x4xf32>, !tosa.shape<2>) -> tensor<2x8xf32>
    %13 = tosa.transpose %arg0 {perms = array<i32: 1, 0>} : (tensor<2x4xf32>) -> tensor<4x2xf32>
    return
  }
  tosa.variable @counts = dense<1> : tensor<2x4xi32>
  tosa.variable @state {note} : tensor<?x4xf32>
  module attributes {tosa.parts = [#tosa.prof<pro_fp>, #tosa.ext<bf16>, #tosa.level<none>, #tosa.conv_quant<input_zp = 1, weight_zp = -2>, #tosa.matmul_quant<a_zp = 1, b_zp = 2>, #tosa.pad_quant<input_zp = 1>, #tosa.unary_quant<input_zp = 1, output_zp = 2>, tensor<4x!tosa.mxint8>], tosa.target_env = #tosa.target_env<specification_version = "1.1.draft", level = "8k", profiles = [pro_int, pro_fp], extensions = [fft, int4]>} {
  }
  func.func @program(%arg0: tensor<2x4xf32>, %arg1: tensor<i1>, %arg2: tensor<f32>) {
    %0 = tosa.variable_read @counts : tensor<2x4xi32>
    tosa.variable_write @state, %arg0 : tensor<2x4xf32>
    %1:2 = tosa.custom %arg0 {domain_name = "b", implementation_attrs = "", operator_name = "a"} : (tensor<2x4xf32>) -> (tensor<2x4xf32>, tensor<2x4xi32>)
    %2 = tosa.cond_if %arg1 : tensor<i1> -> tensor<f32> {
      tosa.yield %arg2 : tensor<f32>
    } else {
      tosa.yield %arg2 : tensor<f32>
    } {note}
    %3 = tosa.cond_if %arg1 (%arg3 = %arg2) : tensor<i1> (tensor<f32>) -> tensor<f32> {
    ^bb0(%arg3: tensor<f32>):
      tosa.yield %arg3 : tensor<f32>
    } else {
    ^bb0(%arg3: tensor<f32>):
      tosa.yield %arg3 : tensor<f32>
    }
    %4 = tosa.while_loop (%arg3 = %arg2) : (tensor<f32>) -> tensor<f32> {
      tosa.yield %arg1 : tensor<i1>
    } do {
    ^bb0(%arg3: tensor<f32>):
      tosa.yield %arg3 : tensor<f32>
    } attributes {note}
    return
  }
}
