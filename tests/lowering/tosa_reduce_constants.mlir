// RUN: opt '--tosa-to-linalg=aggressive-reduce-constant disable-tosa-decompositions'
// DIFFERS: mlir-opt's pass takes both options, and reads neither.

// The constant has several users, and the product wraps.
func.func @main() -> (tensor<2x1x2xi8>, tensor<1x3x2xi8>, tensor<2x3x1xi8>, tensor<2x1x2xi8>, tensor<2x1xi1>, tensor<1x2xi1>) {
  %c = "tosa.const"() <{values = dense<[[[1, -2], [3, 4], [5, 6]], [[-7, 8], [9, 10], [11, 12]]]> : tensor<2x3x2xi8>}> : () -> tensor<2x3x2xi8>
  %sum = tosa.reduce_sum %c {axis = 1 : i32} : (tensor<2x3x2xi8>) -> tensor<2x1x2xi8>
  %max = tosa.reduce_max %c {axis = 0 : i32} : (tensor<2x3x2xi8>) -> tensor<1x3x2xi8>
  %min = tosa.reduce_min %c {axis = 2 : i32} : (tensor<2x3x2xi8>) -> tensor<2x3x1xi8>
  %product = tosa.reduce_product %c {axis = 1 : i32} : (tensor<2x3x2xi8>) -> tensor<2x1x2xi8>
  %flags = "tosa.const"() <{values = dense<[[true, false], [true, true]]> : tensor<2x2xi1>}> : () -> tensor<2x2xi1>
  %all = tosa.reduce_all %flags {axis = 1 : i32} : (tensor<2x2xi1>) -> tensor<2x1xi1>
  %any = tosa.reduce_any %flags {axis = 0 : i32} : (tensor<2x2xi1>) -> tensor<1x2xi1>
  return %sum, %max, %min, %product, %all, %any
    : tensor<2x1x2xi8>, tensor<1x3x2xi8>, tensor<2x3x1xi8>, tensor<2x1x2xi8>, tensor<2x1xi1>, tensor<1x2xi1>
}

func.func @floats_stay() -> tensor<1xf32> {
  %c = "tosa.const"() <{values = dense<[1.0, 2.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %sum = tosa.reduce_sum %c {axis = 0 : i32} : (tensor<2xf32>) -> tensor<1xf32>
  return %sum : tensor<1xf32>
}
