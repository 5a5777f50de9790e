// RUN: opt --linalg-generalize-named-ops --linalg-choose-layouts --simplify-tensor-operations --linalg-fuse-producers --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// The convolution puts its channels last, the pool follows, and the caller gets the layout that it asked for.
func.func @follows(%x: tensor<2x8x18xf32>, %w: tensor<16x8x3xf32>, %start: tensor<2x16x16xf32>, %window: tensor<2xf32>, %least: tensor<2x16x8xf32>) -> tensor<2x16x8xf32> {
  %y = linalg.conv_1d_ncw_fcw ins(%x, %w : tensor<2x8x18xf32>, tensor<16x8x3xf32>) outs(%start : tensor<2x16x16xf32>) -> tensor<2x16x16xf32>
  %z = linalg.pooling_ncw_max {strides = dense<2> : tensor<1xi64>} ins(%y, %window : tensor<2x16x16xf32>, tensor<2xf32>) outs(%least : tensor<2x16x8xf32>) -> tensor<2x16x8xf32>
  return %z : tensor<2x16x8xf32>
}

// Without a convolution nothing changes.
func.func @alone(%x: tensor<2x16x16xf32>, %window: tensor<2xf32>, %least: tensor<2x16x8xf32>) -> tensor<2x16x8xf32> {
  %z = linalg.pooling_ncw_max {strides = dense<2> : tensor<1xi64>} ins(%x, %window : tensor<2x16x16xf32>, tensor<2xf32>) outs(%least : tensor<2x16x8xf32>) -> tensor<2x16x8xf32>
  return %z : tensor<2x16x8xf32>
}
