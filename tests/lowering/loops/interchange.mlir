// RUN: opt --linalg-interchange --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// The output is written in the order of its memory, and linalg.index follows its loop.
func.func @output_order(%a: memref<8x8xindex>, %b: memref<8x8xindex>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<8x8xindex>) outs(%b : memref<8x8xindex>) {
  ^bb0(%x: index, %old: index):
    %i = linalg.index 0 : index
    %sum = arith.addi %x, %i : index
    linalg.yield %sum : index
  }
  return
}

// A short reduction goes inside the vector loop.
func.func @short_columns(%a: memref<8x64xf32>, %b: memref<64xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<8x64xf32>) outs(%b : memref<64xf32>) dimensions = [0]
  return
}

// A long one goes around it.
func.func @long_depth(%a: memref<2x1000xf32>, %b: memref<1000x64xf32>, %c: memref<2x64xf32>) {
  linalg.matmul ins(%a, %b : memref<2x1000xf32>, memref<1000x64xf32>) outs(%c : memref<2x64xf32>)
  return
}

// This one is in order.
func.func @rows(%a: memref<8x64xf32>, %b: memref<8xf32>) {
  linalg.reduce { arith.addf } ins(%a : memref<8x64xf32>) outs(%b : memref<8xf32>) dimensions = [1]
  return
}

// The order of side effects stays.
func.func @prints(%a: memref<8x8xf32>, %b: memref<8x8xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<8x8xf32>) outs(%b : memref<8x8xf32>) {
  ^bb0(%x: f32, %old: f32):
    vector.print %x : f32
    linalg.yield %x : f32
  }
  return
}

// Tensors have no layout yet, so they stay.
func.func @tensors(%a: tensor<512x512xf32>) -> tensor<512x512xf32> {
  %r = linalg.transpose ins(%a : tensor<512x512xf32>) outs(%a : tensor<512x512xf32>) permutation = [1, 0]
  return %r : tensor<512x512xf32>
}
