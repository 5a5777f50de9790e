// RUN: opt --linalg-generalize-named-ops --linalg-simplify-bodies '--linalg-choose-product-types=vector-bits=512 vector-registers=32 dot-product-bits=8' --simplify-tensor-operations --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// The left bytes become unsigned, and the sums of the columns make up for their zero point.
func.func @bytes(%a: tensor<16x16xi8>, %b: tensor<16x32xi8>, %c: tensor<16x32xi32>) -> tensor<16x32xi32> {
  %left = arith.constant 5 : i32
  %right = arith.constant 0 : i32
  %y = linalg.quantized_matmul ins(%a, %b, %left, %right : tensor<16x16xi8>, tensor<16x32xi8>, i32, i32) outs(%c : tensor<16x32xi32>) -> tensor<16x32xi32>
  return %y : tensor<16x32xi32>
}

// Nothing is known of these zero points.
func.func @unbounded(%a: tensor<16x16xi8>, %b: tensor<16x32xi8>, %c: tensor<16x32xi32>, %zero: i32) -> tensor<16x32xi32> {
  %y = linalg.quantized_matmul ins(%a, %b, %zero, %zero : tensor<16x16xi8>, tensor<16x32xi8>, i32, i32) outs(%c : tensor<16x32xi32>) -> tensor<16x32xi32>
  return %y : tensor<16x32xi32>
}

// So many products could overflow i32.
func.func @deep(%a: tensor<16x200000xi8>, %b: tensor<200000x32xi8>, %c: tensor<16x32xi64>) -> tensor<16x32xi64> {
  %y = linalg.matmul ins(%a, %b : tensor<16x200000xi8>, tensor<200000x32xi8>) outs(%c : tensor<16x32xi64>) -> tensor<16x32xi64>
  return %y : tensor<16x32xi64>
}

func.func @halves(%a: tensor<16x16xf16>, %b: tensor<16x32xf16>, %c: tensor<16x32xf16>) -> tensor<16x32xf16> {
  %y = linalg.matmul ins(%a, %b : tensor<16x16xf16>, tensor<16x32xf16>) outs(%c : tensor<16x32xf16>) -> tensor<16x32xf16>
  return %y : tensor<16x32xf16>
}
