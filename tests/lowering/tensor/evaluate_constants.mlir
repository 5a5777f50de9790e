// RUN: opt --linalg-generalize-named-ops --linalg-evaluate-constants
// DIFFERS: mlir-opt lacks the pass.

#each = affine_map<(i) -> (i)>

func.func @roots() -> tensor<2xf32> {
  %squares = arith.constant dense<[4.0, 9.0]> : tensor<2xf32>
  %empty = tensor.empty() : tensor<2xf32>
  %roots = linalg.sqrt ins(%squares : tensor<2xf32>) outs(%empty : tensor<2xf32>) -> tensor<2xf32>
  return %roots : tensor<2xf32>
}

// It stays, since it must fail when it runs.
func.func @failing_assertion() -> tensor<2xf32> {
  %zero = arith.constant 0.0 : f32
  %values = arith.constant dense<[4.0, 0.0]> : tensor<2xf32>
  %checked = linalg.generic {indexing_maps = [#each], iterator_types = ["parallel"]} outs(%values : tensor<2xf32>) {
  ^bb0(%value: f32):
    %is_fine = arith.cmpf one, %value, %zero : f32
    cf.assert %is_fine, "zero"
    linalg.yield %value : f32
  } -> tensor<2xf32>
  return %checked : tensor<2xf32>
}
