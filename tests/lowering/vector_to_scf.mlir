// RUN: opt --convert-vector-to-scf
// DIFFERS: mlir-opt goes through a stack buffer unless it is told to unroll.
func.func @copy(%from: memref<?x8xf32>, %to: tensor<2x8xf32>, %row: index) -> tensor<2x8xf32> {
  %c0 = arith.constant 0 : index
  %pad = arith.constant 0.0 : f32
  %block = vector.transfer_read %from[%row, %c0], %pad {in_bounds = [false, true]} : memref<?x8xf32>, vector<2x8xf32>
  %written = vector.transfer_write %block, %to[%c0, %c0] {in_bounds = [true, true]} : vector<2x8xf32>, tensor<2x8xf32>
  return %written : tensor<2x8xf32>
}
