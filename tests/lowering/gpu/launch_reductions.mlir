// RUN: opt --gpu-launch-reductions
// DIFFERS: mlir-opt lacks the pass.

func.func @rows(%x: memref<?x?xf32>, %sums: memref<?xf32>) {
  linalg.reduce { arith.addf } ins(%x : memref<?x?xf32>) outs(%sums : memref<?xf32>) dimensions = [1]
  return
}

// Four workgroups share the one result. A maximum has no neutral start, so each thread starts from the old value.
func.func @split(%x: memref<32768xi32>, %most: memref<i32>) {
  linalg.reduce { arith.maxsi } ins(%x : memref<32768xi32>) outs(%most : memref<i32>) dimensions = [0]
  return
}

// None of the rest is launched.
func.func @short(%x: memref<8x100xf32>, %sums: memref<8xf32>) {
  linalg.reduce { arith.addf } ins(%x : memref<8x100xf32>) outs(%sums : memref<8xf32>) dimensions = [1]
  return
}

func.func @many_columns(%x: memref<512x8192xf32>, %sums: memref<8192xf32>) {
  linalg.reduce { arith.addf } ins(%x : memref<512x8192xf32>) outs(%sums : memref<8192xf32>) dimensions = [0]
  return
}

func.func @not_associative(%x: memref<512xf32>, %result: memref<f32>) {
  linalg.reduce { arith.divf } ins(%x : memref<512xf32>) outs(%result : memref<f32>) dimensions = [0]
  return
}
