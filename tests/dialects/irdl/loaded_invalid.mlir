// RUN: opt --irdl-file=tests/dialects/irdl/geometry.mlir --split-input-file --verify-diagnostics

// expected-error @+1 {{needs parameter `coordinate` to be one of 2 alternatives, not i32}}
func.func private @f(!geo.point<i32>)

// -----

// expected-error @+1 {{takes 1 parameter(s), not 0}}
func.func private @f(!geo.point)

// -----

// expected-error @+1 {{to be a #builtin.string, not 3}}
func.func private @f(tensor<2xf32, #geo.colour<3>>)

// -----

func.func @f(%a: !geo.point<f32>, %b: !geo.point<f64>) {
  // expected-error @+1 {{needs operand `to` to be !geo.point<f32> as before}}
  %0 = "geo.distance"(%a, %b) : (!geo.point<f32>, !geo.point<f64>) -> f32
  return
}

// -----

func.func @f(%a: !geo.point<f32>) {
  // expected-error @+1 {{needs result `length` to be f32 as before}}
  %0 = "geo.distance"(%a, %a) : (!geo.point<f32>, !geo.point<f32>) -> f64
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{to be a !geo.point, not f32}}
  %0 = "geo.distance"(%a, %a) : (f32, f32) -> f32
  return
}

// -----

func.func @f(%a: !geo.point<f32>) {
  // expected-error @+1 {{has 1 operand(s), where its fields take 2}}
  %0 = "geo.distance"(%a) : (!geo.point<f32>) -> f32
  return
}

// -----

func.func @f(%a: !geo.canvas) {
  // expected-error @+1 {{needs the attribute `colour`}}
  "geo.draw"(%a) : (!geo.canvas) -> ()
  return
}

// -----

func.func @f(%a: !geo.canvas) {
  // expected-error @+1 {{to be a #geo.colour}}
  "geo.draw"(%a) {colour = "red"} : (!geo.canvas) -> ()
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{needs `operandSegmentSizes`}}
  "geo.clip"(%a) : (i8) -> ()
  return
}

// -----

func.func @f(%a: f32) {
  // expected-error @+1 {{cannot have 2 operands for `margin`}}
  "geo.clip"(%a, %a) {operandSegmentSizes = array<i32: 0, 2>} : (f32, f32) -> ()
  return
}

// -----

func.func @f(%a: f64) {
  // expected-error @+1 {{to be f32, not f64}}
  "geo.clip"(%a) {operandSegmentSizes = array<i32: 0, 1>} : (f64) -> ()
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{to be i8 as before}}
  %0 = "geo.clip"(%a) {operandSegmentSizes = array<i32: 1, 0>} : (i8) -> i16
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{takes 2 region(s), not 1}}
  "geo.repeat"() ({}) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 block(s) in region `body`}}
  "geo.repeat"() ({}, {}) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 argument(s) in region `body`}}
  "geo.repeat"() ({ llvm.unreachable }, {}) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs argument 0 of region `body` to be index}}
  "geo.repeat"() ({ ^bb0(%i: i32): llvm.unreachable }, {}) : () -> ()
  return
}
