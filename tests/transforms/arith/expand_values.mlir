// RUN: opt --arith-expand='include-bf16 include-f8e8m0 include-f4e2m1' --canonicalize
// DIFFERS: mlir-opt loses the order of zeros and 2^-127, and rounds some f4E2M1FN numbers wrongly.
func.func @zeros() -> (f32, f32) {
  %plus = arith.constant 0.0 : f32
  %minus = arith.constant -0.0 : f32
  %0 = arith.maximumf %plus, %minus : f32
  %1 = arith.minimumf %minus, %plus : f32
  return %0, %1 : f32, f32
}
func.func @f4() -> (vector<10xf4E2M1FN>, vector<5xf32>) {
  %wide = arith.constant dense<[0.25, 0.3, -0.5, 0.75, 1.25, 1.75, -2.5, 3.5, 5.0, 100.0]> : vector<10xf32>
  %0 = arith.truncf %wide : vector<10xf32> to vector<10xf4E2M1FN>
  %narrow = arith.constant dense<[0.0, -0.5, 1.0, 3.0, -6.0]> : vector<5xf4E2M1FN>
  %1 = arith.extf %narrow : vector<5xf4E2M1FN> to vector<5xf32>
  return %0, %1 : vector<10xf4E2M1FN>, vector<5xf32>
}
func.func @scales() -> vector<3xf32> {
  %codes = arith.constant dense<[0, 127, 130]> : vector<3xi8>
  %scales = arith.bitcast %codes : vector<3xi8> to vector<3xf8E8M0FNU>
  %0 = arith.extf %scales : vector<3xf8E8M0FNU> to vector<3xf32>
  return %0 : vector<3xf32>
}
func.func @bf16_ties() -> vector<2xbf16> {
  %wide = arith.constant dense<[1.00390625, 1.01171875]> : vector<2xf32>
  %0 = arith.truncf %wide : vector<2xf32> to vector<2xbf16>
  return %0 : vector<2xbf16>
}
func.func @f4_just_above_a_tie() -> f4E2M1FN {
  %wide = arith.constant -2.5000000001 : f64
  %0 = arith.truncf %wide : f64 to f4E2M1FN
  return %0 : f4E2M1FN
}
