// RUN: not run --input 5xf32=0
func.func @main(%values: tensor<?xf32>) -> tensor<6xf32> {
  %fixed = tensor.cast %values : tensor<?xf32> to tensor<6xf32>
  return %fixed : tensor<6xf32>
}
