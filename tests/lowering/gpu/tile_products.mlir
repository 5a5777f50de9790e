// RUN: opt --gpu-tile-products
// DIFFERS: mlir-opt lacks the pass.

// 70 rows are not whole tiles, so loads repeat the last one and stores are tested. Columns and terms need neither.
func.func @ragged_rows(%a: memref<70x32xf32>, %b: memref<32x64xf32>, %c: memref<70x64xf32>) {
  linalg.matmul ins(%a, %b : memref<70x32xf32>, memref<32x64xf32>) outs(%c : memref<70x64xf32>)
  return
}

// None of the rest is tiled.
func.func @few_rows(%a: memref<4x32xf32>, %b: memref<32x64xf32>, %c: memref<4x64xf32>) {
  linalg.matmul ins(%a, %b : memref<4x32xf32>, memref<32x64xf32>) outs(%c : memref<4x64xf32>)
  return
}

func.func @on_tensors(%a: tensor<64x64xf32>) -> tensor<64x64xf32> {
  %0 = linalg.matmul ins(%a, %a : tensor<64x64xf32>, tensor<64x64xf32>) outs(%a : tensor<64x64xf32>) -> tensor<64x64xf32>
  return %0 : tensor<64x64xf32>
}

func.func @inside_a_kernel(%a: memref<64x64xf32>, %c: memref<64x64xf32>) {
  scf.forall (%i) in (1) {
    linalg.matmul ins(%a, %a : memref<64x64xf32>, memref<64x64xf32>) outs(%c : memref<64x64xf32>)
  }
  return
}

func.func @not_a_sum_of_products(%a: memref<64x64xi32>, %c: memref<64x64xi32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>],
    iterator_types = ["parallel", "parallel", "reduction"]
  } ins(%a, %a : memref<64x64xi32>, memref<64x64xi32>) outs(%c : memref<64x64xi32>) {
  ^bb0(%x: i32, %y: i32, %old: i32):
    %quotient = arith.divsi %x, %y : i32
    %sum = arith.addi %old, %quotient : i32
    linalg.yield %sum : i32
  }
  return
}
