// RUN: opt --fold-tensor-subset-ops
func.func @move_row(%t: tensor<9x9xf32>, %row: tensor<4xf32>, %i: index, %pad: f32) -> (tensor<9x9xf32>, vector<4xf32>) {
  %zero = arith.constant 0 : index
  %part = tensor.extract_slice %t[%i, 2] [1, 6] [1, 1] : tensor<9x9xf32> to tensor<6xf32>
  %v = vector.transfer_read %part[%i], %pad {in_bounds = [true]} : tensor<6xf32>, vector<4xf32>
  %padded = vector.transfer_read %part[%i], %pad : tensor<6xf32>, vector<4xf32>
  %written = vector.transfer_write %v, %row[%zero] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
  %0 = tensor.insert_slice %written into %t[0, %i] [4, 1] [1, 1] : tensor<4xf32> into tensor<9x9xf32>
  return %0, %padded : tensor<9x9xf32>, vector<4xf32>
}
