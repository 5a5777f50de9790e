// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
// DIFFERS: on these, mlir-opt crashes, reads out of bounds or gives an error with no location.

func.func @body_of_another_type(%m4: memref<4xf32>, %m4_i32: memref<4xi32>) {
  // expected-error @+1 {{'linalg.yield' has f32 as operand 0, but the list of outputs calls for i32}}
  linalg.exp ins(%m4 : memref<4xf32>) outs(%m4_i32 : memref<4xi32>)
  return
}

// -----

func.func @window_cached_count(%mN: memref<?xf32>) {
  // expected-error @+1 {{needs maps for an input, a filter and an output}}
  "linalg.conv_1d"(%mN, %mN, %mN) <{operandSegmentSizes = array<i32: 2, 1>}> ({
  ^bb0(%x: f32, %y: f32, %sum: f32):
    %product = arith.mulf %x, %y : f32
    %next = arith.addf %sum, %product : f32
    linalg.yield %next : f32
  }) {linalg.memoized_indexing_maps = [affine_map<(w, x) -> (w + x)>]} : (memref<?xf32>, memref<?xf32>, memref<?xf32>) -> ()
  return
}

// -----

func.func @reduce_nothing() {
  // expected-error @+1 {{needs an input}}
  linalg.reduce dimensions = [] () {
    linalg.yield
  }
  return
}
