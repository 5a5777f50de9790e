// RUN: opt '--linalg-prepare-products=fma=false' --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// The factor with the columns is packed, however the product is spelled.
func.func @packed(%a: memref<?x16xf32>, %b: memref<16x16xf32>, %c: memref<?x16xf32>) {
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : memref<?x16xf32>, memref<16x16xf32>) outs(%c : memref<?x16xf32>) {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %dead = math.exp %x : f32
    %new = math.fma %y, %x, %old : f32
    linalg.yield %new : f32
  }
  return
}

// The last panel is padded.
func.func @ragged(%a: memref<16x16xf32>, %b: memref<16x15xf32>, %c: memref<16x15xf32>) {
  linalg.matmul ins(%a, %b : memref<16x16xf32>, memref<16x15xf32>) outs(%c : memref<16x15xf32>)
  return
}

// A matrix whose elements are used once is read where it lies.
func.func @vector(%a: memref<64x64xf32>, %x: memref<64xf32>, %y: memref<64xf32>) {
  linalg.matvec ins(%a, %x : memref<64x64xf32>, memref<64xf32>) outs(%y : memref<64xf32>)
  return
}

// Too small for a kernel. Without the instruction, math.fma is split.
func.func @small(%a: memref<2x2xf32>, %b: memref<2x2xf32>, %c: memref<2x2xf32>) {
  %start = arith.constant 0.0 : f32
  linalg.fill ins(%start : f32) outs(%c : memref<2x2xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : memref<2x2xf32>, memref<2x2xf32>) outs(%c : memref<2x2xf32>) {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %new = math.fma %y, %x, %old : f32
    linalg.yield %new : f32
  }
  return
}

// It is kept where it is no sum of products.
func.func @not_a_product(%a: memref<16x16xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>) {
  %start = arith.constant 0.0 : f32
  linalg.fill ins(%start : f32) outs(%c : memref<16x16xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : memref<16x16xf32>, memref<16x16xf32>) outs(%c : memref<16x16xf32>) {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %new = math.fma %old, %x, %y : f32
    linalg.yield %new : f32
  }
  return
}

// A product is parted from another output.
func.func @two_outputs(%a: memref<16x16xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>, %d: memref<16xf32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i)>],
    iterator_types = ["parallel", "reduction", "reduction"]
  } ins(%a, %b : memref<16x16xf32>, memref<16x16xf32>) outs(%c, %d : memref<16x16xf32>, memref<16xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32, %most: f32):
    %product = arith.mulf %x, %y : f32
    %new = arith.addf %sum, %product : f32
    %greater = arith.maximumf %most, %product : f32
    linalg.yield %new, %greater : f32, f32
  }
  return
}

// Not from one that sees its partial sums.
func.func @entangled(%a: memref<16x16xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>, %d: memref<16xf32>) {
  linalg.generic {
    indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>, affine_map<(i, j, k) -> (i)>],
    iterator_types = ["parallel", "reduction", "reduction"]
  } ins(%a, %b : memref<16x16xf32>, memref<16x16xf32>) outs(%c, %d : memref<16x16xf32>, memref<16xf32>) {
  ^bb0(%x: f32, %y: f32, %sum: f32, %most: f32):
    %product = arith.mulf %x, %y : f32
    %new = arith.addf %sum, %product : f32
    %greater = arith.maximumf %most, %new : f32
    linalg.yield %new, %greater : f32, f32
  }
  return
}
