// A neural network with two layers, whose hand-written weights compute the exclusive or of each row's two inputs.
func.func @main(%x: tensor<4x2xf32>) -> tensor<4xf32> {
  %hidden_weights = stablehlo.constant dense<[[1.0, 1.0], [1.0, 1.0]]> : tensor<2x2xf32>
  %hidden_bias = stablehlo.constant dense<[0.0, -1.0]> : tensor<2xf32>
  %output_weights = stablehlo.constant dense<[1.0, -2.0]> : tensor<2xf32>
  %zero = stablehlo.constant dense<0.0> : tensor<4x2xf32>

  // hidden = relu(x @ hidden_weights + hidden_bias)
  %product = stablehlo.dot %x, %hidden_weights : (tensor<4x2xf32>, tensor<2x2xf32>) -> tensor<4x2xf32>
  %bias = stablehlo.broadcast_in_dim %hidden_bias, dims = [1] : (tensor<2xf32>) -> tensor<4x2xf32>
  %sum = stablehlo.add %product, %bias : tensor<4x2xf32>
  %hidden = stablehlo.maximum %sum, %zero : tensor<4x2xf32>

  %y = stablehlo.dot %hidden, %output_weights : (tensor<4x2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}
