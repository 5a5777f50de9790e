// RUN: opt --decompose-tensor-operations --linalg-generalize-named-ops --forward-insertion-destinations --simplify-tensor-operations --reuse-spent-operands --bufferize-module --cse --canonicalize --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// One buffer: only its borders are filled, and nothing is copied.
func.func @padded(%x: tensor<64x64xf32>) -> tensor<66x64xf32> {
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<64x64xf32>
  %y = linalg.exp ins(%x : tensor<64x64xf32>) outs(%empty : tensor<64x64xf32>) -> tensor<64x64xf32>
  %z = tensor.pad %y low[1, 0] high[1, 0] {
  ^bb0(%i: index, %j: index):
    tensor.yield %zero : f32
  } : tensor<64x64xf32> to tensor<66x64xf32>
  return %z : tensor<66x64xf32>
}

// A part that is returned too needs memory of its own.
func.func @joined(%x: tensor<8xf32>) -> (tensor<16xf32>, tensor<8xf32>) {
  %empty = tensor.empty() : tensor<8xf32>
  %y = linalg.exp ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %z = linalg.log ins(%x : tensor<8xf32>) outs(%empty : tensor<8xf32>) -> tensor<8xf32>
  %both = tensor.concat dim(0) %y, %z : (tensor<8xf32>, tensor<8xf32>) -> tensor<16xf32>
  return %both, %z : tensor<16xf32>, tensor<8xf32>
}
