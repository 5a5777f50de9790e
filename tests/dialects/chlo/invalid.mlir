// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt does not have this dialect.

func.func @f(%x: tensor<2x3xf32>) {
  // expected-error @+1 {{cannot take 4 elements from the last dimension of tensor<2x3xf32>}}
  %0:2 = chlo.top_k(%x, k = 4) : tensor<2x3xf32> -> (tensor<2x4xf32>, tensor<2x4xi32>)
  return
}

// -----

func.func @f(%x: tensor<2xi32>) {
  // expected-error @+1 {{needs operand `operand` to be a tensor whose element is a float of 4, 6, 8, 16, 32 or 64}}
  %0 = chlo.erf %x : tensor<2xi32> -> tensor<2xi32>
  return
}
