// RUN: run --input 6xf32=-100,-0.75,0.25,1.25,3,100 --input 2x2xui8=10,14,20,17
!half = !quant.uniform<i8:f32, 0.5:-2>
!narrow = !quant.uniform<i8<-20:20>:f32, 2.0:1>
!rows = !quant.uniform<u8:f32:0, {0.25:10, 2.0:20}>
!columns = !quant.uniform<u8:f32:1, {0.25:10, 2.0:20}>
!wide = !quant.uniform<i32:f32, 0.25>
func.func @main(%x: tensor<6xf32>, %w: tensor<2x2x!rows>)
    -> (tensor<6x!half>, tensor<6xf32>, tensor<6x!narrow>, tensor<2x2xf32>, tensor<!wide>, tensor<6xi1>, tensor<2xf32>) {
  // Ties go to the even integer, and the ends of the storage saturate.
  %q = stablehlo.uniform_quantize %x : (tensor<6xf32>) -> tensor<6x!half>
  %back = stablehlo.uniform_dequantize %q : (tensor<6x!half>) -> tensor<6xf32>
  %sum = stablehlo.add %q, %q : (tensor<6x!half>, tensor<6x!half>) -> tensor<6x!narrow>

  %turned = stablehlo.transpose %w, dims = [1, 0] : (tensor<2x2x!rows>) -> tensor<2x2x!columns>
  %floats = stablehlo.uniform_dequantize %turned : (tensor<2x2x!columns>) -> tensor<2x2xf32>

  // The total has a quantization of its own.
  %zero = stablehlo.constant() {value = dense<-2> : tensor<i8>} : () -> tensor<!half>
  %total = "stablehlo.reduce"(%q, %zero) ({
  ^bb0(%a: tensor<!wide>, %b: tensor<!wide>):
    %c = stablehlo.add %a, %b : tensor<!wide>
    stablehlo.return %c : tensor<!wide>
  }) {dimensions = array<i64: 0>} : (tensor<6x!half>, tensor<!half>) -> tensor<!wide>

  %backward = stablehlo.reverse %q, dims = [0] : tensor<6x!half>
  %is_less = stablehlo.compare LT, %q, %backward : (tensor<6x!half>, tensor<6x!half>) -> tensor<6xi1>

  // Only the weights are quantized.
  %ones = stablehlo.constant dense<[1.0, 10.0]> : tensor<2xf32>
  %weights = stablehlo.constant() {value = dense<[[1, 2], [3, 4]]> : tensor<2x2xi8>}
    : () -> tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>
  %product = stablehlo.dot_general %ones, %weights, contracting_dims = [0] x [0]
    : (tensor<2xf32>, tensor<2x2x!quant.uniform<i8:f32:1, {0.5, 2.0}>>) -> tensor<2xf32>
  return %q, %back, %sum, %floats, %total, %is_less, %product
    : tensor<6x!half>, tensor<6xf32>, tensor<6x!narrow>, tensor<2x2xf32>, tensor<!wide>, tensor<6xi1>, tensor<2xf32>
}
