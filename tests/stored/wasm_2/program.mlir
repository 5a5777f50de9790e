// Each row of the result is positive and sums to one.
func.func @main(%scores: tensor<?x?xf32>) -> tensor<?x?xf32> {
  %result = linalg.softmax dimension(1) ins(%scores : tensor<?x?xf32>) outs(%scores : tensor<?x?xf32>) -> tensor<?x?xf32>
  return %result : tensor<?x?xf32>
}
