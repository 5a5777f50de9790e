// RUN: opt
// DIFFERS: mlir-opt does not have this dialect.
module {
  func.func @elementwise(%arg0: tensor<3xf32>, %arg1: tensor<?xf32>, %arg2: tensor<3xui8>, %arg3: tensor<i1>) {
    %0 = stablehlo.add %arg0, %arg1 : (tensor<3xf32>, tensor<?xf32>) -> tensor<3xf32>
    %1 = stablehlo.exponential %arg0 {result_accuracy = #stablehlo.result_accuracy<ulps = 2, mode = #stablehlo.result_accuracy_mode<TOLERANCE>>} : tensor<3xf32>
    %2 = stablehlo.complex %arg0, %arg0 : tensor<3xcomplex<f32>>
    %3 = stablehlo.abs %2 : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
    %4 = stablehlo.compare GE, %arg2, %arg2, UNSIGNED : (tensor<3xui8>, tensor<3xui8>) -> tensor<3xi1>
    %5 = stablehlo.select %arg3, %arg0, %arg0 : tensor<i1>, tensor<3xf32>
    %6 = stablehlo.clamp %arg0, %arg0, %arg0 : tensor<3xf32>
    %7 = stablehlo.reduce_precision %arg0, format = e4m3 : tensor<3xf32>
    %8 = stablehlo.uniform_quantize %arg0 : (tensor<3xf32>) -> tensor<3x!quant.uniform<i8:f32, 5.000000e-01:3>>
    %c = stablehlo.constant dense<[1, 2]> : tensor<2xi32>
    %cst = stablehlo.constant dense<5.000000e-01> : tensor<bf16>
    return
  }
  func.func @layout(%arg0: tensor<4x6xf32>, %arg1: tensor<f32>, %arg2: tensor<i32>, %arg3: tensor<2xi32>, %arg4: tensor<?xf32, #stablehlo.bounds<8>>) {
    %0 = stablehlo.slice %arg0 [1:4:2, 0:6] : (tensor<4x6xf32>) -> tensor<2x6xf32>
    %1 = stablehlo.dynamic_slice %arg0, %arg2, %arg2, sizes = [1, 2] : (tensor<4x6xf32>, tensor<i32>, tensor<i32>) -> tensor<1x2xf32>
    %2 = stablehlo.pad %arg0, %arg1, low = [-1, 0], high = [0, 2], interior = [1, 0] : (tensor<4x6xf32>, tensor<f32>) -> tensor<6x8xf32>
    %3 = stablehlo.transpose %arg0, dims = [1, 0] : (tensor<4x6xf32>) -> tensor<6x4xf32>
    %4 = stablehlo.reverse %arg0, dims = [1] : tensor<4x6xf32>
    %5 = stablehlo.concatenate %arg0, %0, dim = 0 : (tensor<4x6xf32>, tensor<2x6xf32>) -> tensor<6x6xf32>
    %6 = stablehlo.dynamic_broadcast_in_dim %arg1, %arg3, dims = [] : (tensor<f32>, tensor<2xi32>) -> tensor<?x?xf32>
    %7 = stablehlo.iota dim = 1 : tensor<2x3xi64>
    %8 = stablehlo.get_dimension_size %arg4, dim = 0 : (tensor<?xf32, #stablehlo.bounds<8>>) -> tensor<i32>
    %9 = "stablehlo.gather"(%arg0, %arg3) <{dimension_numbers = #stablehlo.gather<offset_dims = [1], collapsed_slice_dims = [0], start_index_map = [0], index_vector_dim = 1>, slice_sizes = array<i64: 1, 6>}> : (tensor<4x6xf32>, tensor<2xi32>) -> tensor<2x6xf32>
    return
  }
  func.func @algebra(%arg0: tensor<2x3x3xf32>, %arg1: tensor<1x5x5x2xf32>, %arg2: tensor<4x1x2x2xf32>) {
    %0 = stablehlo.dot_general %arg0, %arg0, batching_dims = [0] x [0], contracting_dims = [2] x [1], precision = [HIGHEST, DEFAULT] : (tensor<2x3x3xf32>, tensor<2x3x3xf32>) -> tensor<2x3x3xf32>
    %1 = stablehlo.convolution(%arg1, %arg2) dim_numbers = [b, 0, 1, f]x[o, i, 1, 0]->[b, f, 0, 1], window = {stride = [2, 1], pad = [[0, 1], [1, 1]], reverse = [false, true]} {batch_group_count = 1 : i64, feature_group_count = 2 : i64} : (tensor<1x5x5x2xf32>, tensor<4x1x2x2xf32>) -> tensor<1x4x3x6xf32>
    %2 = stablehlo.cholesky %arg0, lower = true : tensor<2x3x3xf32>
    %3 = stablehlo.fft %arg0, type = RFFT, length = [3] : (tensor<2x3x3xf32>) -> tensor<2x3x2xcomplex<f32>>
    return
  }
  func.func @regions(%arg0: tensor<4xf32>, %arg1: tensor<f32>, %arg2: tensor<i1>) {
    %0 = stablehlo.reduce(%arg0 init: %arg1) applies stablehlo.maximum across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
    %1 = stablehlo.reduce(%arg0 init: %arg1) across dimensions = [0] : (tensor<4xf32>, tensor<f32>) -> tensor<f32>
     reducer(%arg3: tensor<f32>, %arg4: tensor<f32>)  {
      %3 = stablehlo.subtract %arg3, %arg4 : tensor<f32>
      stablehlo.return %3 : tensor<f32>
    }
    %2 = stablehlo.while(%iterArg = %arg2) : tensor<i1>
    cond {
      stablehlo.return %iterArg : tensor<i1>
    } do {
      %3 = stablehlo.not %iterArg : tensor<i1>
      stablehlo.return %3 : tensor<i1>
    }
    return
  }
  func.func @program(%arg0: tensor<4xf32>, %arg1: tensor<2xui64>) {
    %0 = stablehlo.create_token : !stablehlo.token
    %1 = stablehlo.tuple %arg0, %0 : tuple<tensor<4xf32>, !stablehlo.token>
    %2 = stablehlo.get_tuple_element %1[0] : (tuple<tensor<4xf32>, !stablehlo.token>) -> tensor<4xf32>
    %3:2 = stablehlo.optimization_barrier %arg0, %0 : tensor<4xf32>, !stablehlo.token
    %output_state, %output = stablehlo.rng_bit_generator %arg1, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<3xui32>)
    %4 = stablehlo.custom_call @"my kernel"(%arg0) {has_side_effect = true, output_operand_aliases = [#stablehlo.output_operand_alias<output_tuple_indices = [], operand_index = 0, operand_tuple_indices = []>]} : (tensor<4xf32>) -> tensor<4xf32>
    stablehlo.composite "my.program" %arg0, %arg1 {decomposition = @program} : (tensor<4xf32>, tensor<2xui64>) -> ()
    %5 = "stablehlo.all_gather"(%arg0) <{all_gather_dim = 0 : i64, channel_handle = #stablehlo.channel_handle<handle = 1, type = 1>, replica_groups = dense<[[0, 1]]> : tensor<1x2xi64>}> : (tensor<4xf32>) -> tensor<8xf32>
    return
  }
}

