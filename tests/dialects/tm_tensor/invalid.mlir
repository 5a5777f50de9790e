// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt does not have this dialect.

func.func @f(%x: tensor<4xf32>) {
  // expected-error @+1 {{names dimension 1, where the rank is 1}}
  %0 = tm_tensor.sort dimension(1) outs(%x : tensor<4xf32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %less : i1
  } -> tensor<4xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %start: tensor<f32>) {
  // expected-error @+1 {{needs its region to take two elements of each tensor}}
  %0:2 = tm_tensor.scan dimension(0) inclusive(true) ins(%x : tensor<4xf32>) outs(%x, %start : tensor<4xf32>, tensor<f32>) {
  ^bb0(%a: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4xf32>, tensor<f32>
  return
}

// -----

func.func @f(%x: tensor<4x4xf32>, %updates: tensor<2xf32>, %indices: tensor<2x1xi64>) {
  // expected-error @+1 {{needs an index for each dimension that its updates lack}}
  %0 = tm_tensor.scatter {dimension_map = array<i64: 0>} unique_indices(true) ins(%updates, %indices : tensor<2xf32>, tensor<2x1xi64>) outs(%x : tensor<4x4xf32>) {
  ^bb0(%a: f32, %b: f32):
    tm_tensor.yield %a : f32
  } -> tensor<4x4xf32>
  return
}

// -----

func.func @f(%x: tensor<2x3xf32>, %key: tensor<2x4xf32>) {
  // expected-error @+1 {{has tensor<2x4xf32>, which does not fit its query}}
  %0 = tm_tensor.attention ins(%x, %key, %x : tensor<2x3xf32>, tensor<2x4xf32>, tensor<2x3xf32>) outs(%x : tensor<2x3xf32>) -> tensor<2x3xf32>
  return
}

// -----

func.func @f(%x: tensor<4xf32>, %values: tensor<2xf32>, %indices: tensor<2xf32>) {
  // expected-error @+1 {{needs its indices as signless integers}}
  %0:2 = tm_tensor.topk dimension(0) ins(%x : tensor<4xf32>) outs(%values, %indices : tensor<2xf32>, tensor<2xf32>) {
  ^bb0(%a: f32, %b: f32):
    %less = arith.cmpf olt, %a, %b : f32
    tm_tensor.yield %less : i1
  } -> tensor<2xf32>, tensor<2xf32>
  return
}
