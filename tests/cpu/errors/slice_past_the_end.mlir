// RUN: not run --input 6xf32=0 --input index=4
func.func @main(%values: tensor<6xf32>, %start: index) -> tensor<3xf32> {
  %slice = tensor.extract_slice %values[%start] [3] [1] : tensor<6xf32> to tensor<3xf32>
  return %slice : tensor<3xf32>
}
