// RUN: run --input 5xf32=3,1,4,1,5 --input 1xi32=5 --input i32=4 --input i32=2
// The window's size and padding are known only when the program runs. The first gives running totals.
func.func @add(%a: tensor<f32>, %b: tensor<f32>) -> tensor<f32> {
  %sum = stablehlo.add %a, %b : tensor<f32>
  stablehlo.return %sum : tensor<f32>
}
func.func private @greater(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>) -> tensor<i1> {
  %greater = stablehlo.compare GT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
  return %greater : tensor<i1>
}
func.func private @sums(%x: tensor<?xf32>, %window: tensor<1xi32>, %low: tensor<i32>) -> tensor<?xf32> {
  %zero = stablehlo.constant dense<0.0> : tensor<f32>
  %ones = stablehlo.constant dense<1> : tensor<1xi32>
  %after = stablehlo.constant dense<0> : tensor<1xi32>
  %before = stablehlo.reshape %low : (tensor<i32>) -> tensor<1xi32>
  %edges = stablehlo.concatenate %before, %after, dim = 0 : (tensor<1xi32>, tensor<1xi32>) -> tensor<2xi32>
  %padding = stablehlo.reshape %edges : (tensor<2xi32>) -> tensor<1x2xi32>
  %sums = stablehlo.custom_call @stablehlo.dynamic_reduce_window(%x, %zero, %window, %ones, %ones, %ones, %padding)
    {called_computations = [@add]}
    : (tensor<?xf32>, tensor<f32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1xi32>, tensor<1x2xi32>) -> tensor<?xf32>
  return %sums : tensor<?xf32>
}
func.func @main(%x: tensor<5xf32>, %window: tensor<1xi32>, %four: tensor<i32>, %two: tensor<i32>)
    -> (tensor<?xf32>, tensor<?xf32>, tensor<3xi32>, tensor<?xf32>) {
  %any = tensor.cast %x : tensor<5xf32> to tensor<?xf32>
  %totals = call @sums(%any, %window, %four) : (tensor<?xf32>, tensor<1xi32>, tensor<i32>) -> tensor<?xf32>
  %fewer = call @sums(%any, %window, %two) : (tensor<?xf32>, tensor<1xi32>, tensor<i32>) -> tensor<?xf32>

  %places = stablehlo.iota dim = 0 : tensor<5xi32>
  %least = stablehlo.constant dense<0xFF800000> : tensor<f32>
  %top:2 = stablehlo.custom_call @ApproxTopK(%x, %places, %least, %two)
    {called_computations = [@greater], mhlo.backend_config = {reduction_dim = 0 : i64, top_k = 3 : i64}}
    : (tensor<5xf32>, tensor<5xi32>, tensor<f32>, tensor<i32>) -> (tensor<3xf32>, tensor<3xi32>)
  %some:2 = stablehlo.custom_call @stablehlo.dynamic_approx_top_k(%x, %places, %least, %two, %two)
    {called_computations = [@greater], mhlo.backend_config = {reduction_dim = 0 : i64}}
    : (tensor<5xf32>, tensor<5xi32>, tensor<f32>, tensor<i32>, tensor<i32>) -> (tensor<?xf32>, tensor<?xi32>)
  return %totals, %fewer, %top#1, %some#0 : tensor<?xf32>, tensor<?xf32>, tensor<3xi32>, tensor<?xf32>
}
