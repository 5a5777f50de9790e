// RUN: opt --convert-elementwise-to-linalg --linalg-generalize-named-ops --linalg-fuse-producers
// DIFFERS: mlir-opt chooses other outputs for the new operations, and does not drop what becomes unused.
// The square is fused into the reduction. The exponential is returned too, so it is not computed twice.
func.func @norms(%x: tensor<4x8xf32>, %sums: tensor<4xf32>) -> (tensor<4xf32>, tensor<4x8xf32>) {
  %powers = math.exp %x : tensor<4x8xf32>
  %squares = arith.mulf %powers, %powers : tensor<4x8xf32>
  %norms = linalg.reduce { arith.addf } ins(%squares : tensor<4x8xf32>) outs(%sums : tensor<4xf32>) dimensions = [1]
  return %norms, %powers : tensor<4xf32>, tensor<4x8xf32>
}
