// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{needs a result}}
async.func private @f()

// -----

// expected-error @+1 {{neither a token}}
async.func private @f() -> f32

// -----

// expected-error @+1 {{first result}}
async.func private @f() -> (!async.value<f32>, !async.token)

// -----

// expected-error @+1 {{the function's type}}
async.func @f() -> !async.value<f32> { async.return }

// -----

func.func @f(%t: !async.token, %v: !async.value<f32>) {
  // expected-error @+1 {{not an async.func}}
  async.call @f() : () -> !async.token
  return
}

// -----

func.func @f(%t: !async.token, %v: !async.value<f32>) {
  // expected-error @+1 {{just the payload}}
  "async.await"(%t) : (!async.token) -> f32
  return
}

// -----

func.func @f(%t: !async.token, %v: !async.value<f32>) {
  // expected-error @+1 {{yielded value}}
  %k, %r = async.execute -> !async.value<f32> { async.yield }
  return
}

// -----

func.func @f(%t: !async.token, %v: !async.value<f32>) {
  // expected-error @+1 {{payload of each operand}}
  "async.execute"(%v) ({ async.yield }) {operandSegmentSizes = array<i32: 0, 1>} : (!async.value<f32>) -> !async.token
  return
}
