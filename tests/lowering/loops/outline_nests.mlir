// RUN: opt --linalg-outline-nests
// DIFFERS: mlir-opt has no such pass.

// Equal nests share a function.
func.func @shared(%a: memref<256xi32>, %b: memref<256xi32>, %c: memref<256xi32>) {
  linalg.add ins(%a, %a : memref<256xi32>, memref<256xi32>) outs(%b : memref<256xi32>)
  linalg.add ins(%a, %a : memref<256xi32>, memref<256xi32>) outs(%c : memref<256xi32>)
  linalg.mul ins(%a, %a : memref<256xi32>, memref<256xi32>) outs(%c : memref<256xi32>)
  return
}

// Each that can fail has its own, so that an error has the right location.
func.func @may_fail(%a: memref<256xi32>, %b: memref<256xi32>, %c: memref<256xi32>) {
  linalg.div ins(%a, %a : memref<256xi32>, memref<256xi32>) outs(%b : memref<256xi32>)
  linalg.div ins(%a, %a : memref<256xi32>, memref<256xi32>) outs(%c : memref<256xi32>)
  return
}

// A constant is copied in. A later user of a function checks its own sizes first.
func.func @dynamic(%a: memref<?xf32>, %b: memref<?xf32>) {
  %two = arith.constant 2.0 : f32
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%b : memref<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.mulf %x, %two : f32
    linalg.yield %y : f32
  }
  linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]}
      ins(%a : memref<?xf32>) outs(%b : memref<?xf32>) {
  ^bb0(%x: f32, %old: f32):
    %y = arith.mulf %x, %two : f32
    linalg.yield %y : f32
  }
  return
}

// Too small for a call.
func.func @small(%a: memref<8xf32>, %b: memref<8xf32>) {
  linalg.copy ins(%a : memref<8xf32>) outs(%b : memref<8xf32>)
  return
}

// A call would keep the loop from its threads.
func.func @in_parallel(%a: memref<256xi32>, %b: memref<256xi32>, %c: memref<256xi32>) {
  scf.forall (%i) in (1) {
    linalg.add ins(%a, %a : memref<256xi32>, memref<256xi32>) outs(%b : memref<256xi32>)
  }
  return
}
