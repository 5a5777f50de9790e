// RUN: opt --gpu-launch-nests=workgroup-invocations=64
// DIFFERS: mlir-opt lacks the pass.

func.func @dynamic(%x: memref<?x?xf32>, %y: memref<?x3xf32>) {
  linalg.exp ins(%x : memref<?x?xf32>) outs(%y : memref<?x3xf32>)
  return
}

// The loop carries the output's element.
func.func @window(%x: memref<130xf32>, %weights: memref<3xf32>, %y: memref<128xf32>) {
  linalg.conv_1d ins(%x, %weights : memref<130xf32>, memref<3xf32>) outs(%y : memref<128xf32>)
  return
}

// Several iterations of the inner loop write one element, so it is sequential although it is called parallel.
func.func @overlapping_outputs(%x: memref<2x4xi32>, %y: memref<2x2xi32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (i, j mod 2)>],
    iterator_types = ["parallel", "parallel"]
  } ins(%x : memref<2x4xi32>) outs(%y : memref<2x2xi32>) {
  ^bb0(%element: i32, %old: i32):
    %sum = arith.addi %element, %old : i32
    linalg.yield %sum : i32
  }
  return
}

func.func @empty(%x: f32, %y: memref<0x4611686018427387904xf32>) {
  linalg.fill ins(%x : f32) outs(%y : memref<0x4611686018427387904xf32>)
  return
}

// It is not launched.
func.func @inside_a_kernel(%x: f32, %y: memref<4xf32>) {
  scf.forall (%i) in (1) {
    linalg.fill ins(%x : f32) outs(%y : memref<4xf32>)
  }
  return
}
