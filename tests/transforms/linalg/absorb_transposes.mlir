// RUN: opt --linalg-fold-into-elementwise

func.func @rotated(%x: tensor<2x3x4xf32>, %y: tensor<3x4x2xf32>) -> tensor<3x4x2xf32> {
  %empty = tensor.empty() : tensor<3x4x2xf32>
  %turned = linalg.transpose ins(%x : tensor<2x3x4xf32>) outs(%empty : tensor<3x4x2xf32>) permutation = [1, 2, 0]
  %sum = linalg.elementwise kind=#linalg.elementwise_kind<add>
    ins(%turned, %y : tensor<3x4x2xf32>, tensor<3x4x2xf32>) outs(%empty : tensor<3x4x2xf32>) -> tensor<3x4x2xf32>
  return %sum : tensor<3x4x2xf32>
}
