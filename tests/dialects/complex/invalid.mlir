// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @bitcast_of_scalars(%f: f32) {
  // expected-error @+1 {{needs exactly one of f32 and i32 to be complex}}
  %0 = complex.bitcast %f : f32 to i32
  return
}

// -----

func.func @bitcast_to_vector(%z: complex<f32>) {
  // expected-error @+1 {{needs an integer or float, not vector<2xf32>}}
  %0 = complex.bitcast %z : complex<f32> to vector<2xf32>
  return
}

// -----

func.func @bitcast_width(%z: complex<f32>) {
  // expected-error @+1 {{needs complex<f32> and i32 to be equally wide}}
  %0 = complex.bitcast %z : complex<f32> to i32
  return
}

// -----

func.func @constant_parts() {
  // expected-error @+1 {{needs a real and an imaginary part, not [1.000000e+00 : f32]}}
  %0 = complex.constant [1.0 : f32] : complex<f32>
  return
}

// -----

func.func @constant_type() {
  // expected-error @+1 {{cannot have 1.000000e+00 : f64 as a part of complex<f32>}}
  %0 = complex.constant [1.0, 2.0] : complex<f32>
  return
}
