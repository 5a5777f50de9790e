// RUN: opt --linalg-generalize-named-ops '--linalg-pack-products=vector-bits=512 vector-registers=32 precomputes' --linalg-fuse-reduction-ends --simplify-tensor-operations --outline-constant-computations=precomputes --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// The weights are packed in a function of their own. The zeros and the activation go into the product.
func.func @layer(%x: tensor<64xf32>) -> tensor<64xf32> {
  %w = arith.constant dense_resource<weights> : tensor<64x64xf32>
  %zero = arith.constant 0.0 : f32
  %empty = tensor.empty() : tensor<64xf32>
  %zeros = linalg.fill ins(%zero : f32) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  %y = linalg.matvec ins(%w, %x : tensor<64x64xf32>, tensor<64xf32>) outs(%zeros : tensor<64xf32>) -> tensor<64xf32>
  %z = linalg.tanh ins(%y : tensor<64xf32>) outs(%empty : tensor<64xf32>) -> tensor<64xf32>
  return %z : tensor<64xf32>
}

// An argument whose elements are each used once is not packed.
func.func @once(%w: tensor<64x64xf32>, %x: tensor<64xf32>) -> tensor<64xf32> {
  %y = linalg.matvec ins(%w, %x : tensor<64x64xf32>, tensor<64xf32>) outs(%x : tensor<64xf32>) -> tensor<64xf32>
  return %y : tensor<64xf32>
}

// A product that may have no terms has no last iteration to finish in.
func.func @dynamic_depth(%a: tensor<32x?xf32>, %b: tensor<?x32xf32>, %c: tensor<32x32xf32>) -> tensor<32x32xf32> {
  %y = linalg.matmul ins(%a, %b : tensor<32x?xf32>, tensor<?x32xf32>) outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  %z = linalg.tanh ins(%y : tensor<32x32xf32>) outs(%c : tensor<32x32xf32>) -> tensor<32x32xf32>
  return %z : tensor<32x32xf32>
}
