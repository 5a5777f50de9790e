// RUN: run --input 2x4xi32=1,2,3,4,5,6,7,8 --input 2x2x1xi32=-1,3,1,9 --input i32=7
// A slice that would reach outside is moved inside, and such a scatter is dropped whole.
func.func @main(%x: tensor<2x4xi32>, %starts: tensor<2x2x1xi32>, %far: tensor<i32>)
    -> (tensor<2x2x2xi32>, tensor<2x4xi32>, tensor<1x2xi32>, tensor<2x4xi32>, tensor<2x6xi32>) {
  %gathered = "stablehlo.gather"(%x, %starts) {
    dimension_numbers = #stablehlo.gather<offset_dims = [2], operand_batching_dims = [0], start_indices_batching_dims = [0],
      start_index_map = [1], index_vector_dim = 2>,
    slice_sizes = array<i64: 1, 2>
  } : (tensor<2x4xi32>, tensor<2x2x1xi32>) -> tensor<2x2x2xi32>
  %scattered = "stablehlo.scatter"(%x, %starts, %gathered) ({
  ^bb0(%old: tensor<i32>, %new: tensor<i32>):
    %product = stablehlo.multiply %old, %new : tensor<i32>
    stablehlo.return %product : tensor<i32>
  }) {
    scatter_dimension_numbers = #stablehlo.scatter<update_window_dims = [2], input_batching_dims = [0],
      scatter_indices_batching_dims = [0], scatter_dims_to_operand_dims = [1], index_vector_dim = 2>
  } : (tensor<2x4xi32>, tensor<2x2x1xi32>, tensor<2x2x2xi32>) -> tensor<2x4xi32>
  %before = stablehlo.negate %far : tensor<i32>
  %corner = stablehlo.dynamic_slice %x, %far, %far, sizes = [1, 2] : (tensor<2x4xi32>, tensor<i32>, tensor<i32>) -> tensor<1x2xi32>
  %updated = stablehlo.dynamic_update_slice %x, %corner, %before, %before
    : (tensor<2x4xi32>, tensor<1x2xi32>, tensor<i32>, tensor<i32>) -> tensor<2x4xi32>
  %padded = stablehlo.pad %x, %before, low = [1, -2], high = [-1, 1], interior = [0, 1] : (tensor<2x4xi32>, tensor<i32>) -> tensor<2x6xi32>
  return %gathered, %scattered, %corner, %updated, %padded
    : tensor<2x2x2xi32>, tensor<2x4xi32>, tensor<1x2xi32>, tensor<2x4xi32>, tensor<2x6xi32>
}
