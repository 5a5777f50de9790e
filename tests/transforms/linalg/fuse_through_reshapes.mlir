// RUN: opt --linalg-fuse-elementwise-ops
#both = affine_map<(i, j) -> (i, j)>
#one = affine_map<(i) -> (i)>
func.func @counted(%x: tensor<2x3xindex>) -> tensor<6xindex> {
  %rows = tensor.empty() : tensor<2x3xindex>
  %0 = linalg.generic {indexing_maps = [#both, #both], iterator_types = ["parallel", "parallel"]} ins(%x : tensor<2x3xindex>) outs(%rows : tensor<2x3xindex>) {
  ^bb0(%element: index, %old: index):
    %square = arith.muli %element, %element : index
    linalg.yield %square : index
  } -> tensor<2x3xindex>
  %flat = tensor.collapse_shape %0 [[0, 1]] : tensor<2x3xindex> into tensor<6xindex>
  %line = tensor.empty() : tensor<6xindex>
  %1 = linalg.generic {indexing_maps = [#one, #one], iterator_types = ["parallel"]} ins(%flat : tensor<6xindex>) outs(%line : tensor<6xindex>) {
  ^bb0(%element: index, %old: index):
    %position = linalg.index 0 : index
    %sum = arith.addi %element, %position : index
    linalg.yield %sum : index
  } -> tensor<6xindex>
  return %1 : tensor<6xindex>
}
func.func @transposed(%x: tensor<2x3x4x5xf32>, %init: tensor<5x6x4xf32>) -> tensor<5x6x4xf32> {
  %flat = tensor.collapse_shape %x [[0, 1], [2], [3]] : tensor<2x3x4x5xf32> into tensor<6x4x5xf32>
  %0 = linalg.transpose ins(%flat : tensor<6x4x5xf32>) outs(%init : tensor<5x6x4xf32>) permutation = [2, 0, 1]
  return %0 : tensor<5x6x4xf32>
}
