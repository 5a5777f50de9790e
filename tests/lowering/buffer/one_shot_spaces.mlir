// RUN: opt --one-shot-bufferize='use-encoding-for-memory-space bufferize-function-boundaries'
// DIFFERS: the copies are placed otherwise

func.func @spaces(%given: tensor<4xf32, 1>, %x: f32, %i: index) -> (tensor<4xf32, 1>, tensor<6xf32, 1>, tensor<2xf32, 2>, tensor<2xf32, 3>, tensor<2x2xf32, 1>) {
  %updated = tensor.insert %x into %given[%i] : tensor<4xf32, 1>
  %padded = tensor.pad %given low[1] high[1] {
  ^bb0(%index: index):
    tensor.yield %x : f32
  } : tensor<4xf32, 1> to tensor<6xf32, 1>
  %constant = arith.constant dense<[1.0, 2.0]> : tensor<2xf32, 2>
  %empty = tensor.empty() : tensor<2xf32, 3>
  %filled = linalg.fill ins(%x : f32) outs(%empty : tensor<2xf32, 3>) -> tensor<2xf32, 3>
  %square = tensor.expand_shape %given [[0, 1]] output_shape [2, 2] : tensor<4xf32, 1> into tensor<2x2xf32, 1>
  return %updated, %padded, %constant, %filled, %square : tensor<4xf32, 1>, tensor<6xf32, 1>, tensor<2xf32, 2>, tensor<2xf32, 3>, tensor<2x2xf32, 1>
}
