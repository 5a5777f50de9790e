// RUN: opt --linalg-fold-unit-extent-dims=use-rank-reducing-slices --cse
func.func @row_sums(%x: tensor<1x?x7xf32>, %init: tensor<1x?x1xf32>) -> tensor<1x?x1xf32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(b, i, k) -> (b, i, k)>, affine_map<(b, i, k) -> (b, i, 0)>], iterator_types = ["parallel", "parallel", "reduction"]} ins(%x : tensor<1x?x7xf32>) outs(%init : tensor<1x?x1xf32>) {
  ^bb0(%element: f32, %total: f32):
    %sum = arith.addf %element, %total : f32
    linalg.yield %sum : f32
  } -> tensor<1x?x1xf32>
  return %0 : tensor<1x?x1xf32>
}
func.func @pad(%t: tensor<1x1x5xf32>, %value: f32) -> tensor<1x2x7xf32> {
  %0 = tensor.pad %t low[0, 1, 2] high[0, 0, 0] {
  ^bb0(%i: index, %j: index, %k: index):
    tensor.yield %value : f32
  } : tensor<1x1x5xf32> to tensor<1x2x7xf32>
  return %0 : tensor<1x2x7xf32>
}
