// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%v0: vector<16xi1>, %v1: vector<16xf32>, %v2: vector<16xf32>) {
  // expected-error @+1 {{takes `src` or `constant_src`, not both}}
  %r = "x86vector.avx512.mask.compress"(%v0, %v1, %v2) {constant_src = dense<1.0> : vector<16xf32>} : (vector<16xi1>, vector<16xf32>, vector<16xf32>) -> (vector<16xf32>)
  return
}

// -----

func.func @f(%arg0: vector<16xi1>, %arg1: vector<16xf32>) {
  // expected-error @+1 {{must fill the remaining lanes from a}}
  %0 = x86vector.avx512.mask.compress %arg0, %arg1 {constant_src = dense<1.000000e+00> : vector<8xf32>} : vector<16xf32>
  return
}

// -----

func.func @f(%arg0: vector<4xf32>) {
  // expected-error @+1 {{needs operand `a` to be a vector of length 8 whose element is f32}}
  %0 = x86vector.avx.rsqrt %arg0 : vector<4xf32>
}

// -----

func.func @f(%arg0: vector<4xi32>, %arg1: vector<16xbf16>, %arg2: vector<16xbf16>) {
  // expected-error @+1 {{needs operand `src` to be a vector of length 4, 8 or 16}}
  %0 = x86vector.avx512.dot %arg0, %arg1, %arg2 : vector<16xbf16> -> vector<4xi32>
  return
}
