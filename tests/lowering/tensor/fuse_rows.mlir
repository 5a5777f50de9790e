// RUN: opt --linalg-generalize-named-ops --linalg-fuse-rows --simplify-tensor-operations --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

#whole = affine_map<(i, j) -> (i, j)>
#row = affine_map<(i, j) -> (i)>

func.func @normalise(%x: tensor<100x64xf32>, %start: tensor<100xf32>) -> tensor<100x64xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<100x64xf32>) outs(%start : tensor<100xf32>) dimensions = [1]
  %y = linalg.generic {indexing_maps = [#whole, #row, #whole], iterator_types = ["parallel", "parallel"]}
      ins(%x, %sums : tensor<100x64xf32>, tensor<100xf32>) outs(%x : tensor<100x64xf32>) {
  ^bb0(%element: f32, %sum: f32, %unused: f32):
    %share = arith.divf %element, %sum : f32
    linalg.yield %share : f32
  } -> tensor<100x64xf32>
  return %y : tensor<100x64xf32>
}

// This reduces over the sums of all rows, so it cannot run on a block of them.
func.func @across(%x: tensor<64x64xf32>, %start: tensor<64xf32>) -> tensor<64xf32> {
  %sums = linalg.reduce { arith.addf } ins(%x : tensor<64x64xf32>) outs(%start : tensor<64xf32>) dimensions = [1]
  %y = linalg.matvec ins(%x, %sums : tensor<64x64xf32>, tensor<64xf32>) outs(%start : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}
