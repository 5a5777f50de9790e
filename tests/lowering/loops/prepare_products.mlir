// RUN: opt '--linalg-prepare-products=matrix-kernels fma=false' --mlir-print-local-scope
// DIFFERS: mlir-opt has no such pass.

// A kernel takes over the zero fill, however the product is spelled.
func.func @filled(%a: memref<?x16xf32>, %b: memref<16x16xf32>, %c: memref<?x16xf32>) {
  %start = arith.constant 0.0 : f32
  linalg.fill ins(%start : f32) outs(%c : memref<?x16xf32>)
  linalg.generic {indexing_maps = [affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>], iterator_types = ["parallel", "parallel", "reduction"]}
      ins(%a, %b : memref<?x16xf32>, memref<16x16xf32>) outs(%c : memref<?x16xf32>) {
  ^bb0(%x: f32, %y: f32, %old: f32):
    %dead = math.exp %x : f32
    %new = math.fma %y, %x, %old : f32
    linalg.yield %new : f32
  }
  return
}

// A named product becomes generic for that. Other work may stand between a fill and its allocation's next use.
func.func @named(%a: memref<16x16xf32>, %b: memref<16x16xf32>) -> memref<16x16xf32> {
  %zero = arith.constant 0.0 : f32
  %c = memref.alloc() : memref<16x16xf32>
  linalg.fill ins(%zero : f32) outs(%c : memref<16x16xf32>)
  memref.copy %a, %b : memref<16x16xf32> to memref<16x16xf32>
  linalg.matmul ins(%a, %b : memref<16x16xf32>, memref<16x16xf32>) outs(%c : memref<16x16xf32>)
  return %c : memref<16x16xf32>
}

// Not a fill with anything else.
func.func @ones(%a: memref<16x16xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>) {
  %start = arith.constant 1.0 : f32
  linalg.fill ins(%start : f32) outs(%c : memref<16x16xf32>)
  linalg.matmul ins(%a, %b : memref<16x16xf32>, memref<16x16xf32>) outs(%c : memref<16x16xf32>)
  return
}

// Not one that something may see.
func.func @observed(%a: memref<16x16xf32>, %b: memref<16x16xf32>, %c: memref<16x16xf32>) {
  %start = arith.constant 0.0 : f32
  linalg.fill ins(%start : f32) outs(%c : memref<16x16xf32>)
  memref.copy %c, %a : memref<16x16xf32> to memref<16x16xf32>
  linalg.matmul ins(%a, %b : memref<16x16xf32>, memref<16x16xf32>) outs(%c : memref<16x16xf32>)
  return
}

// Not if the product may have no terms.
func.func @dynamic_depth(%a: memref<16x?xf32>, %b: memref<?x16xf32>, %c: memref<16x16xf32>) {
  %start = arith.constant 0.0 : f32
  linalg.fill ins(%start : f32) outs(%c : memref<16x16xf32>)
  linalg.matmul ins(%a, %b : memref<16x?xf32>, memref<?x16xf32>) outs(%c : memref<16x16xf32>)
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
