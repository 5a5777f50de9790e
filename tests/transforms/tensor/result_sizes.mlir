// RUN: opt --resolve-shaped-type-result-dims
func.func @product(%a: tensor<?x?xf32>, %b: tensor<?x?xf32>, %c: tensor<?x?xf32>, %axis: index) -> (index, index) {
  %one = arith.constant 1 : index
  %0 = linalg.matmul ins(%a, %b : tensor<?x?xf32>, tensor<?x?xf32>) outs(%c : tensor<?x?xf32>) -> tensor<?x?xf32>
  %columns = tensor.dim %0, %one : tensor<?x?xf32>
  %unknown = tensor.dim %0, %axis : tensor<?x?xf32>
  return %columns, %unknown : index, index
}
