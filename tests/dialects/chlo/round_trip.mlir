// RUN: opt
// DIFFERS: mlir-opt does not have this dialect.
module {
  func.func @f(%arg0: tensor<2x3xf32>, %arg1: tensor<?xf32>, %arg2: tensor<i1>) {
    %0 = chlo.erf_inv %arg0 : tensor<2x3xf32> -> tensor<2x3xf32>
    %1 = chlo.zeta %arg0, %arg0 : tensor<2x3xf32>, tensor<2x3xf32> -> tensor<2x3xf32>
    %2 = chlo.is_inf %arg0 : tensor<2x3xf32> -> tensor<2x3xi1>
    %3 = chlo.broadcast_add %arg0, %arg1 {broadcast_dimensions = array<i64: 0>} : (tensor<2x3xf32>, tensor<?xf32>) -> tensor<2x3xf32>
    %4 = chlo.broadcast_compare %arg0, %arg1 {comparison_direction = #chlo<comparison_direction LT>} : (tensor<2x3xf32>, tensor<?xf32>) -> tensor<2x3xi1>
    %5 = chlo.broadcast_select %arg2, %arg0, %arg1 : (tensor<i1>, tensor<2x3xf32>, tensor<?xf32>) -> tensor<2x3xf32>
    %6 = "chlo.constant_like"(%arg1) <{value = 2.000000e+00 : f32}> : (tensor<?xf32>) -> tensor<?xf32>
    %values, %indices = chlo.top_k(%arg0, k = 2) : tensor<2x3xf32> -> (tensor<2x2xf32>, tensor<2x2xi32>)
    return
  }
}

