// RUN: not run --input f32=1
func.func @main(%x: tensor<f32>) -> tensor<f32> {
  %0 = stablehlo.custom_call @my_kernel(%x) : (tensor<f32>) -> tensor<f32>
  return %0 : tensor<f32>
}
