// RUN: opt --gpu-tile-transposes
// DIFFERS: mlir-opt lacks the pass.

func.func @batched(%x: memref<3x40x64xf16>, %y: memref<3x64x40xf16>) {
  linalg.transpose ins(%x : memref<3x40x64xf16>) outs(%y : memref<3x64x40xf16>) permutation = [0, 2, 1]
  return
}

// None of the rest is tiled.
func.func @narrow(%x: memref<8x64xf32>, %y: memref<64x8xf32>) {
  linalg.transpose ins(%x : memref<8x64xf32>) outs(%y : memref<64x8xf32>) permutation = [1, 0]
  return
}

func.func @same_innermost(%x: memref<40x50x64xf32>, %y: memref<50x40x64xf32>) {
  linalg.transpose ins(%x : memref<40x50x64xf32>) outs(%y : memref<50x40x64xf32>) permutation = [1, 0, 2]
  return
}

func.func @broadcast(%x: memref<64xf32>, %y: memref<64x64xf32>) {
  linalg.broadcast ins(%x : memref<64xf32>) outs(%y : memref<64x64xf32>) dimensions = [1]
  return
}

func.func @too_wide_for_workgroup_memory(%x: memref<64x64xcomplex<f64>>, %y: memref<64x64xcomplex<f64>>) {
  linalg.transpose ins(%x : memref<64x64xcomplex<f64>>) outs(%y : memref<64x64xcomplex<f64>>) permutation = [1, 0]
  return
}
