// RUN: opt --split-input-file --verify-diagnostics

func.func @test() {
  // expected-error @+1 {{needs a tensor as its value}}
  "tosa.const"() <{values = dense<1.0> : vector<4xf32>}> : () -> tensor<4xf32>
  return
}

// -----

func.func @test() {
  // expected-error @+1 {{cannot give tensor<4xf32> from i32}}
  "tosa.const"() <{values = dense<1> : tensor<4xi32>}> : () -> tensor<4xf32>
  return
}

// -----

tosa.variable @g : tensor<*xf32>
// expected-error @+1 {{a variable needs a ranked type}}
func.func @test(%x: tensor<2x4xf32>) {
  tosa.abs %x : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test() {
  // expected-error @+1 {{names @g, which is not a tosa.variable}}
  tosa.variable_read @g : tensor<2x4xf32>
  return
}

// -----

tosa.variable @g : tensor<4xf32>
func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot treat tensor<4xf32> as tensor<2x4xf32>}}
  tosa.variable_write @g, %x : tensor<2x4xf32>
  return
}

// -----

func.func @test(%k: tensor<i1>, %s: tensor<f32>, %x: tensor<2x4xf32>) {
  // expected-error @+1 {{has tensor<f32> for tensor<2x4xf32> among its yielded values}}
  tosa.cond_if %k : tensor<i1> -> tensor<2x4xf32> {
    tosa.yield %s : tensor<f32>
  } else {
    tosa.yield %x : tensor<2x4xf32>
  }
  return
}

// -----

func.func @test(%k: tensor<i1>, %s: tensor<f32>) {
  // expected-error @+1 {{needs 1 block arguments, but has 0}}
  tosa.cond_if %k (%y = %s) : tensor<i1> (tensor<f32>) -> tensor<f32> {
    tosa.yield %s : tensor<f32>
  } else {
    tosa.yield %s : tensor<f32>
  }
  return
}

// -----

func.func @test(%p: tensor<2x4xi1>, %s: tensor<f32>) {
  // expected-error @+1 {{needs one boolean as its condition, not tensor<2x4xi1>}}
  tosa.cond_if %p : tensor<2x4xi1> -> tensor<f32> {
    tosa.yield %s : tensor<f32>
  } else {
    tosa.yield %s : tensor<f32>
  }
  return
}

// -----

func.func @test(%s: tensor<f32>, %k: tensor<i1>) {
  // expected-error @+1 {{needs its first region to yield one value}}
  tosa.while_loop (%y = %s) : (tensor<f32>) -> tensor<f32> {
    tosa.yield %k, %k : tensor<i1>, tensor<i1>
  } do {
  ^bb0(%y: tensor<f32>):
    tosa.yield %y : tensor<f32>
  }
  return
}

// -----

func.func @test(%s: tensor<f32>) {
  // expected-error @+1 {{needs one boolean as its condition, not tensor<f32>}}
  tosa.while_loop (%y = %s) : (tensor<f32>) -> tensor<f32> {
    tosa.yield %s : tensor<f32>
  } do {
  ^bb0(%y: tensor<f32>):
    tosa.yield %y : tensor<f32>
  }
  return
}
