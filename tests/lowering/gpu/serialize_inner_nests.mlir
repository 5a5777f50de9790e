// RUN: opt --gpu-serialize-inner-nests
// DIFFERS: mlir-opt lacks the pass.

func.func @in_a_parallel_loop(%x: memref<?xf32>, %y: memref<4xf32>, %sum: memref<f32>) {
  scf.forall (%i) in (1) {
    linalg.dot ins(%x, %y : memref<?xf32>, memref<4xf32>) outs(%sum : memref<f32>)
  }
  return
}

// Each linalg.index means a loop of the operation that it stands in. The outer one stays.
func.func @in_a_body(%x: memref<2xindex>, %y: memref<3xindex>) {
  linalg.map outs(%x : memref<2xindex>) (%old: index) {
    %i = linalg.index 0 : index
    linalg.map outs(%y : memref<3xindex>) (%inner_old: index) {
      %j = linalg.index 0 : index
      %sum = arith.addi %i, %j : index
      linalg.yield %sum : index
    }
    linalg.yield %i : index
  }
  return
}

// A sequential loop is the host's, so this stays.
func.func @in_a_sequential_loop(%x: f32, %y: memref<4xf32>, %n: index) {
  scf.for %i = %n to %n step %n {
    linalg.fill ins(%x : f32) outs(%y : memref<4xf32>)
  }
  return
}
