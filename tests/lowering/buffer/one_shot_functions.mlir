// RUN: opt --one-shot-bufferize=bufferize-function-boundaries --drop-equivalent-buffer-results --canonicalize

func.func private @clear(%x: tensor<4xf32>, %zero: f32) -> tensor<4xf32> {
  %y = linalg.fill ins(%zero : f32) outs(%x : tensor<4xf32>) -> tensor<4xf32>
  return %y : tensor<4xf32>
}

func.func @owned(%x: tensor<4xf32>, %zero: f32, %at: index) -> f32 {
  %y = call @clear(%x, %zero) : (tensor<4xf32>, f32) -> tensor<4xf32>
  %element = tensor.extract %y[%at] : tensor<4xf32>
  return %element : f32
}

func.func @lent(%x: tensor<4xf32> {bufferization.writable = false}, %value: f32, %at: index) -> tensor<4xf32> {
  %y = tensor.insert %value into %x[%at] : tensor<4xf32>
  return %y : tensor<4xf32>
}
