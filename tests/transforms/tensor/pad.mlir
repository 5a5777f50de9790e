// RUN: opt --reify-result-shapes --convert-tensor-to-linalg --canonicalize
func.func @pad(%t: tensor<3x?xf32>, %value: f32) -> tensor<?x?xf32> {
  %two = arith.constant 2 : index
  %0 = tensor.pad %t low[%two, 0] high[1, 4] {
  ^bb0(%i: index, %j: index):
    tensor.yield %value : f32
  } : tensor<3x?xf32> to tensor<?x?xf32>
  return %0 : tensor<?x?xf32>
}
