// RUN: opt --linalg-vectorize
// DIFFERS: mlir-opt has no such pass.

// Long vectors, short ones and scalars.
func.func @dynamic(%a: memref<?xf32>, %b: memref<?xf32>, %c: memref<?xf32>) {
  linalg.add ins(%a, %b : memref<?xf32>, memref<?xf32>) outs(%c : memref<?xf32>)
  return
}

// What is the same in all lanes is computed once. Empty stretches are left out.
func.func @broadcast(%a: memref<3xf32>, %b: memref<3x32xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i)>, affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<3xf32>) outs(%b : memref<3x32xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.negf %x : f32
    %z = arith.addf %y, %old : f32
    linalg.yield %z : f32
  }
  return
}

// Each lane has a sum of its own.
func.func @squares(%a: memref<64xf32>, %b: memref<f32>) {
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["reduction"]}
      ins(%a : memref<64xf32>) outs(%b : memref<f32>) {
  ^bb0(%x: f32, %old: f32):
    %new = math.fma %x, %x, %old : f32
    linalg.yield %new : f32
  }
  return
}

// A square is loaded along one loop and stored along the other.
func.func @transpose(%a: memref<4x4xf32>, %b: memref<4x4xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> (j, i)>], iterator_types = ["parallel", "parallel"]}
      ins(%a : memref<4x4xf32>) outs(%b : memref<4x4xf32>) {
  ^bb0(%x: f32, %old: f32):
    linalg.yield %x : f32
  }
  return
}
