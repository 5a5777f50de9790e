// RUN: opt --linalg-generalize-named-ops --linalg-drop-unit-dimensions --simplify-tensor-operations --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// The reshape between the two cancels.
func.func @chain(%x: tensor<1x8x1xf32>, %y: tensor<8xf32>) -> tensor<8xf32> {
  %powers = linalg.exp ins(%x : tensor<1x8x1xf32>) outs(%x : tensor<1x8x1xf32>) -> tensor<1x8x1xf32>
  %flat = tensor.collapse_shape %powers [[0, 1, 2]] : tensor<1x8x1xf32> into tensor<8xf32>
  %row = tensor.expand_shape %flat [[0, 1]] output_shape [1, 8] : tensor<8xf32> into tensor<1x8xf32>
  %sums = linalg.reduce { arith.addf } ins(%row : tensor<1x8xf32>) outs(%y : tensor<8xf32>) dimensions = [0]
  return %sums : tensor<8xf32>
}

// A dynamic size that must be 1 is still checked.
func.func @checked(%x: tensor<?x8xf32>, %y: tensor<1x8xf32>) -> tensor<1x8xf32> {
  %z = linalg.exp ins(%x : tensor<?x8xf32>) outs(%y : tensor<1x8xf32>) -> tensor<1x8xf32>
  return %z : tensor<1x8xf32>
}

// A window that is taken once does not cover its input.
func.func @window(%x: tensor<4xf32>, %w: tensor<3xf32>, %y: tensor<1xf32>) -> tensor<1xf32> {
  %z = linalg.conv_1d ins(%x, %w : tensor<4xf32>, tensor<3xf32>) outs(%y : tensor<1xf32>) -> tensor<1xf32>
  return %z : tensor<1xf32>
}
