// RUN: opt --decompose-tensor-operations
// DIFFERS: the pass is Marlstone's.
func.func @nothing_to_join(%x: tensor<0x4xf32>) -> tensor<0x8xf32> {
  %r = tensor.concat dim(1) %x, %x : (tensor<0x4xf32>, tensor<0x4xf32>) -> tensor<0x8xf32>
  return %r : tensor<0x8xf32>
}
// The last part would start at the end, so it must turn out to be empty.
func.func @no_room_left(%x: tensor<4xf32>, %y: tensor<?xf32>) -> tensor<4xf32> {
  %r = tensor.concat dim(0) %x, %y : (tensor<4xf32>, tensor<?xf32>) -> tensor<4xf32>
  return %r : tensor<4xf32>
}
func.func @only_padding(%x: tensor<0xf32>, %zero: f32) -> tensor<2xf32> {
  %r = tensor.pad %x low[2] high[0] {
  ^bb0(%i: index):
    tensor.yield %zero : f32
  } : tensor<0xf32> to tensor<2xf32>
  return %r : tensor<2xf32>
}
