// RUN: opt --vector-scalarize
// DIFFERS: mlir-opt lacks the pass.

func.func @dot(%x: memref<2xf32>, %scale: f32) -> f32 {
  %c0 = arith.constant 0 : index
  %loaded = vector.load %x[%c0] : memref<2xf32>, vector<2xf32>
  %scales = vector.broadcast %scale : f32 to vector<2xf32>
  %products = arith.mulf %loaded, %scales : vector<2xf32>
  %sum = vector.reduction <add>, %products : vector<2xf32> into f32
  return %sum : f32
}
