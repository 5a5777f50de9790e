// RUN: run --input 3x2xf32=1,2,3,4,5,6 --input 1xf32=10
// A dynamic dimension may turn out to have size 1, and then it is broadcast.
func.func @main(%x: tensor<?x2xf32>, %rows: tensor<?xf32>) -> (tensor<?x2xf32>, tensor<?xf32>, tensor<?x2xf32>) {
  %count = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?x2xf32>) -> tensor<i32>
  %first = stablehlo.reshape %count : (tensor<i32>) -> tensor<1xi32>
  %two = stablehlo.constant dense<2> : tensor<1xi32>
  %shape = stablehlo.concatenate %first, %two, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %spread = stablehlo.dynamic_broadcast_in_dim %rows, %shape, dims = [0] : (tensor<?xf32>, tensor<2xi32>) -> tensor<?x2xf32>
  %places = stablehlo.dynamic_iota %shape, dim = 0 : (tensor<2xi32>) -> tensor<?x2xf32>
  %scaled = stablehlo.multiply %spread, %places : tensor<?x2xf32>
  %length = stablehlo.multiply %first, %two : tensor<1xi32>
  %flat = stablehlo.dynamic_reshape %x, %length : (tensor<?x2xf32>, tensor<1xi32>) -> tensor<?xf32>
  %sum = chlo.broadcast_add %x, %rows : (tensor<?x2xf32>, tensor<?xf32>) -> tensor<?x2xf32>
  return %scaled, %flat, %sum : tensor<?x2xf32>, tensor<?xf32>, tensor<?x2xf32>
}
