// RUN: opt --gpu-tile-products=workgroup-invocations=64 --gpu-launch-reductions --gpu-tile-transposes --gpu-vectorize-nests --gpu-launch-nests --gpu-launch-serial-code --remarks --verify-diagnostics
// DIFFERS: mlir-opt lacks the pass.

func.func @products(%a: memref<64x64xf32>, %b: memref<64x64xf64>, %row: memref<1x64xf32>) {
  // expected-remark @+1 {{runs in tiles of 32x32 with 16 terms a step}}
  linalg.matmul ins(%a, %a : memref<64x64xf32>, memref<64x64xf32>) outs(%b : memref<64x64xf64>)
  // expected-remark @+2 {{is not tiled, because it has fewer than 16 rows}}
  // expected-remark @+1 {{runs with a thread for each result}}
  linalg.matmul ins(%row, %a : memref<1x64xf32>, memref<64x64xf32>) outs(%row : memref<1x64xf32>)
  return
}

func.func @reductions(%x: memref<65536xf32>, %result: memref<f32>) {
  // expected-remark @+1 {{runs with 8 workgroups for each result}}
  linalg.reduce { arith.addf } ins(%x : memref<65536xf32>) outs(%result : memref<f32>) dimensions = [0]
  // expected-remark @+2 {{is not reduced by workgroups, because its body is not one associative operation}}
  // expected-warning @+1 {{runs on a single GPU thread}}
  linalg.reduce { arith.divf } ins(%x : memref<65536xf32>) outs(%result : memref<f32>) dimensions = [0]
  return
}

func.func @elementwise(%x: memref<64x64xf32>, %y: memref<64x64xf32>, %z: memref<?xf32>) {
  // expected-remark @+1 {{reads input 0 transposed}}
  linalg.transpose ins(%x : memref<64x64xf32>) outs(%y : memref<64x64xf32>) permutation = [1, 0]
  // expected-remark @+1 {{a thread for each vector of 4 results}}
  linalg.exp ins(%x : memref<64x64xf32>) outs(%y : memref<64x64xf32>)
  // expected-remark @+2 {{is not vectorized, because its sizes are dynamic}}
  // expected-remark @+1 {{runs with a thread for each result}}
  linalg.exp ins(%z : memref<?xf32>) outs(%z : memref<?xf32>)
  return
}

func.func @sequence(%x: memref<?xindex>, %n: index) {
  // expected-warning @+1 {{runs on a single GPU thread, because its iterations are in sequence}}
  scf.for %i = %n to %n step %n {
    memref.store %i, %x[%i] : memref<?xindex>
  }
  return
}
