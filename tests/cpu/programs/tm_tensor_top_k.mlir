// RUN: run --input 2x5xf32=3,nan,1,3,2,5,4,4,9,0
func.func @main(%x: tensor<?x?xf32>) -> (tensor<2x3xf32>, tensor<2x3xi32>) {
  %values = arith.constant dense<0x7F800000> : tensor<2x3xf32>
  %indices = arith.constant dense<2147483647> : tensor<2x3xi32>
  %0:2 = tm_tensor.topk dimension(1) ins(%x : tensor<?x?xf32>) outs(%values, %indices : tensor<2x3xf32>, tensor<2x3xi32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %less : i1
  } -> tensor<2x3xf32>, tensor<2x3xi32>
  return %0#0, %0#1 : tensor<2x3xf32>, tensor<2x3xi32>
}
