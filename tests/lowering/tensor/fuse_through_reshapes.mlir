// RUN: opt --convert-elementwise-to-linalg --trace-tensor-sizes --linalg-fuse-producers --canonicalize
// DIFFERS: mlir-opt moves reshapes by other rules.
func.func @collapse_rises(%x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = math.exp %x : tensor<2x3xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %b = arith.negf %flat : tensor<6xf32>
  return %b : tensor<6xf32>
}
func.func @dynamic_expansion_rises(%x: tensor<?xf32>, %n: index) -> tensor<?x4xf32> {
  %a = math.exp %x : tensor<?xf32>
  %rows = tensor.expand_shape %a [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %b = arith.negf %rows : tensor<?x4xf32>
  return %b : tensor<?x4xf32>
}
// The bias is broadcast within the group, so the consumer's loop is split instead.
func.func @collapse_sinks(%bias: tensor<3xf32>, %x: tensor<2x3xf32>) -> tensor<6xf32> {
  %a = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%bias : tensor<3xf32>) outs(%x : tensor<2x3xf32>) {
  ^bb0(%v: f32, %old: f32):
    %sum = arith.addf %v, %old : f32
    linalg.yield %sum : f32
  } -> tensor<2x3xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %b = arith.negf %flat : tensor<6xf32>
  return %b : tensor<6xf32>
}
func.func @reshapes_cancel(%x: tensor<2x6xf32>) -> tensor<2x6xf32> {
  %a = math.exp %x : tensor<2x6xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x6xf32> into tensor<12xf32>
  %other = tensor.expand_shape %flat [[0, 1]] output_shape [4, 3] : tensor<12xf32> into tensor<4x3xf32>
  %b = arith.negf %other : tensor<4x3xf32>
  %again = tensor.collapse_shape %b [[0, 1]] : tensor<4x3xf32> into tensor<12xf32>
  %back = tensor.expand_shape %again [[0, 1]] output_shape [2, 6] : tensor<12xf32> into tensor<2x6xf32>
  %c = math.tanh %back : tensor<2x6xf32>
  return %c : tensor<2x6xf32>
}
// Nothing would be fused, so the reshape stays where it is.
func.func @stays(%x: tensor<2x3xf32>) -> (tensor<6xf32>, tensor<2x3xf32>) {
  %a = math.exp %x : tensor<2x3xf32>
  %flat = tensor.collapse_shape %a [[0, 1]] : tensor<2x3xf32> into tensor<6xf32>
  %b = arith.negf %flat : tensor<6xf32>
  return %b, %a : tensor<6xf32>, tensor<2x3xf32>
}
