// RUN: opt --split-input-file --canonicalize
// DIFFERS: mlir-opt changes what each of these computes.

// A negative zero plus a positive one is positive, and an infinite `%b` gives NaN.
func.func @complex(%a: complex<f32>, %b: complex<f32>) -> (complex<f32>, complex<f32>) {
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : complex<f32>
  %sum = complex.add %a, %zero : complex<f32>
  %difference = complex.sub %a, %b : complex<f32>
  %back = complex.add %difference, %b : complex<f32>
  return %sum, %back : complex<f32>, complex<f32>
}

// -----

func.func @tosa_zeros(%x: tensor<2xf32>, %shift: tensor<1xi8>) -> (tensor<2xf32>, tensor<2xf32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<2xf32>}> : () -> tensor<2xf32>
  %sum = tosa.add %x, %zero : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %product = tosa.mul %x, %zero, %shift : (tensor<2xf32>, tensor<2xf32>, tensor<1xi8>) -> tensor<2xf32>
  return %sum, %product : tensor<2xf32>, tensor<2xf32>
}

// -----

// The accumulator counts although no dimension is reduced, and `[1]` may be many lanes.
func.func @reductions(%v: vector<3xi32>, %start: vector<3xi32>, %lanes: vector<[1]xi32>) -> (vector<3xi32>, i32) {
  %sums = vector.multi_reduction <add>, %v, %start [] : vector<3xi32> to vector<3xi32>
  %total = vector.reduction <add>, %lanes : vector<[1]xi32> into i32
  return %sums, %total : vector<3xi32>, i32
}
