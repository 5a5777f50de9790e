// RUN: run --input 2x3xf32=1,3,3,6,5,4 --input 3x1xi64=1,0,1
func.func @main(%x: tensor<2x3xf32>, %rows: tensor<3x1xi64>)
    -> (tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>, tensor<2x3xf32>, tensor<2x3xi64>, tensor<2x3xf32>, tensor<2x3xf32>) {
  %start = arith.constant dense<100.0> : tensor<2xf32>
  %inclusive:2 = tm_tensor.scan dimension(1) inclusive(true) ins(%x : tensor<2x3xf32>) outs(%x, %start : tensor<2x3xf32>, tensor<2xf32>) {
  ^bb0(%total: f32, %element: f32):
    %0 = arith.subf %total, %element : f32
    tm_tensor.yield %0 : f32
  } -> tensor<2x3xf32>, tensor<2xf32>
  %exclusive:2 = tm_tensor.scan dimension(1) inclusive(false) ins(%x : tensor<2x3xf32>) outs(%x, %start : tensor<2x3xf32>, tensor<2xf32>) {
  ^bb0(%total: f32, %element: f32):
    %0 = arith.addf %total, %element : f32
    tm_tensor.yield %0 : f32
  } -> tensor<2x3xf32>, tensor<2xf32>
  %places = arith.constant dense<[[0, 1, 2], [0, 1, 2]]> : tensor<2x3xi64>
  %sorted:2 = tm_tensor.sort dimension(1) outs(%x, %places : tensor<2x3xf32>, tensor<2x3xi64>) {
  ^bb0(%a: f32, %b: f32, %i: i64, %j: i64):
    %0 = arith.cmpf oge, %a, %b : f32
    tm_tensor.yield %0 : i1
  } -> tensor<2x3xf32>, tensor<2x3xi64>
  %updates = arith.constant dense<[[10.0, 20.0], [30.0, 40.0], [50.0, 60.0]]> : tensor<3x2xf32>
  %scattered = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(false)
      ins(%updates, %rows : tensor<3x2xf32>, tensor<3x1xi64>) outs(%x : tensor<2x3xf32>) {
  ^bb0(%new: f32, %old: f32):
    %0 = arith.subf %new, %old : f32
    tm_tensor.yield %0 : f32
  } -> tensor<2x3xf32>
  %zeros = arith.constant dense<0.0> : tensor<2x3xf32>
  %causal = arith.constant dense<[[true, false], [true, true]]> : tensor<2x2xi1>
  %attended = tm_tensor.attention ins(%zeros, %x, %x, %causal : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x3xf32>, tensor<2x2xi1>)
      outs(%zeros : tensor<2x3xf32>) -> tensor<2x3xf32>
  return %inclusive#0, %exclusive#0, %inclusive#1, %sorted#0, %sorted#1, %scattered, %attended
    : tensor<2x3xf32>, tensor<2x3xf32>, tensor<2xf32>, tensor<2x3xf32>, tensor<2x3xi64>, tensor<2x3xf32>, tensor<2x3xf32>
}
