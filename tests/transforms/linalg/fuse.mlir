// RUN: opt --linalg-generalize-named-ops --linalg-fuse-elementwise-ops --linalg-inline-scalar-operands
func.func @chain(%x: tensor<4xf32>, %scale: tensor<f32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %empty = tensor.empty() : tensor<4xf32>
  %shared = linalg.exp ins(%x : tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %scales = linalg.broadcast ins(%scale : tensor<f32>) outs(%empty : tensor<4xf32>) dimensions = [0]
  %0 = linalg.mul ins(%shared, %scales : tensor<4xf32>, tensor<4xf32>) outs(%empty : tensor<4xf32>) -> tensor<4xf32>
  %1 = linalg.sub ins(%x, %0 : tensor<4xf32>, tensor<4xf32>) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %1, %shared : tensor<4xf32>, tensor<4xf32>
}
