// RUN: opt --eliminate-empty-tensors --empty-tensor-to-alloc-tensor

func.func @part(%whole: tensor<8xf32>, %zero: f32) -> (tensor<8xf32>, tensor<3xf32>) {
  %empty = tensor.empty() : tensor<2xf32>
  %part = linalg.fill ins(%zero : f32) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  %y = tensor.insert_slice %part into %whole[3] [2] [1] : tensor<2xf32> into tensor<8xf32>
  %other = tensor.empty() : tensor<3xf32>
  return %y, %other : tensor<8xf32>, tensor<3xf32>
}
