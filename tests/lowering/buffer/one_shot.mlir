// RUN: opt --one-shot-bufferize

// The signature stays, and the argument is only read.
func.func @update(%x: tensor<4xf32>, %value: f32, %at: index) -> tensor<4xf32> {
  %first = tensor.insert %value into %x[%at] : tensor<4xf32>
  %second = tensor.insert %value into %first[%at] : tensor<4xf32>
  return %second : tensor<4xf32>
}
