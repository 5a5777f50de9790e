// RUN: opt --linalg-generalize-named-ops --linalg-fuse-padding
// DIFFERS: mlir-opt lacks the pass.

func.func @one_side(%x: tensor<3xf32>, %filler: f32) -> tensor<5xf32> {
  %empty = tensor.empty() : tensor<5xf32>
  %filled = linalg.fill ins(%filler : f32) outs(%empty : tensor<5xf32>) -> tensor<5xf32>
  %padded = tensor.insert_slice %x into %filled[2] [3] [1] : tensor<3xf32> into tensor<5xf32>
  %y = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%padded : tensor<5xf32>) outs(%empty : tensor<5xf32>) {
  ^bb0(%in: f32, %out: f32):
    %negated = arith.negf %in : f32
    linalg.yield %negated : f32
  } -> tensor<5xf32>
  return %y : tensor<5xf32>
}
