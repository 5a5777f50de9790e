// A matrix product of any size. The CPU target runs it on
// WebAssembly's SIMD, and the GPU target in tiles.

!matrix = tensor<?x?xf32>

func.func @main(%a: !matrix, %b: !matrix) -> !matrix {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %rows = tensor.dim %a, %c0 : !matrix
  %columns = tensor.dim %b, %c1 : !matrix

  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty(%rows, %columns) : !matrix
  %zeros = linalg.fill ins(%zero : f32)
      outs(%empty : !matrix) -> !matrix
  %product = linalg.matmul ins(%a, %b : !matrix, !matrix)
      outs(%zeros : !matrix) -> !matrix
  return %product : !matrix
}
