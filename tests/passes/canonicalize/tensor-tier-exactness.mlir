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
func.func @quantizing_rounds(%x: f32) -> f32 {
  %quantized = quant.qcast %x : f32 to !quant.uniform<i8:f32, 0.5>
  %rounded = quant.dcast %quantized : !quant.uniform<i8:f32, 0.5> to f32
  return %rounded : f32
}
func.func @times_one(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %one = complex.constant [1.0 : f32, 0.0 : f32] : complex<f32>
  %strict = complex.mul %z, %one : complex<f32>
  %relaxed = complex.mul %z, %one fastmath<nnan,ninf,nsz> : complex<f32>
  return %strict, %relaxed : complex<f32>, complex<f32>
}
