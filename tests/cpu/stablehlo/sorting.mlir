// RUN: run --input 7xf32=3,1,4,1,5,-9,4
// Equal elements keep their order.
func.func @main(%x: tensor<7xf32>) -> (tensor<7xf32>, tensor<7xi32>, tensor<3xf32>, tensor<3xi32>) {
  %places = stablehlo.iota dim = 0 : tensor<7xi32>
  %sorted:2 = "stablehlo.sort"(%x, %places) ({
  ^bb0(%a: tensor<f32>, %b: tensor<f32>, %i: tensor<i32>, %j: tensor<i32>):
    %less = stablehlo.compare LT, %a, %b : (tensor<f32>, tensor<f32>) -> tensor<i1>
    stablehlo.return %less : tensor<i1>
  }) {is_stable = true} : (tensor<7xf32>, tensor<7xi32>) -> (tensor<7xf32>, tensor<7xi32>)
  %top:2 = chlo.top_k(%x, k = 3) : tensor<7xf32> -> (tensor<3xf32>, tensor<3xi32>)
  return %sorted#0, %sorted#1, %top#0, %top#1 : tensor<7xf32>, tensor<7xi32>, tensor<3xf32>, tensor<3xi32>
}
