// RUN: opt --split-input-file --verify-diagnostics

func.func @test(%x: tensor<2x4xf32>, %zi: tensor<1xi32>, %zb: tensor<1xi8>, %z: tensor<1xf32>) {
  // expected-error @+1 {{rescales integers, not f32}}
  tosa.rescale %x, %zi, %zb, %z, %zb {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<2x4xf32>, tensor<1xi32>, tensor<1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%i: tensor<2x4xi32>, %zi: tensor<1xi32>, %zb: tensor<1xi8>) {
  %onei = "tosa.const"() <{values = dense<1> : tensor<1xi32>}> : () -> tensor<1xi32>
  // expected-error @+1 {{needs a zero point of 0 for i32}}
  tosa.rescale %i, %zi, %zb, %onei, %zb {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<2x4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%c: tensor<2x4xi8>, %zi: tensor<1xi32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{needs multipliers of i16, as `scale32` says}}
  tosa.rescale %c, %zi, %zb, %zb, %zb {scale32 = false, rounding_mode = DOUBLE_ROUND, per_channel = false, input_unsigned = false, output_unsigned = true} : (tensor<2x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%c: tensor<2x4xi8>, %zi: tensor<1xi32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{needs one multiplier and shift for each scaled channel}}
  tosa.rescale %c, %zi, %zb, %zb, %zb {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = true} : (tensor<2x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%k: tensor<i1>, %zi: tensor<1xi32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{needs a zero point of i1, not of i8}}
  tosa.rescale %k, %zi, %zb, %zb, %zb {scale32 = true, rounding_mode = DOUBLE_ROUND, per_channel = true, input_unsigned = false, output_unsigned = true} : (tensor<i1>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%e: tensor<0xf32>) {
  // expected-error @+1 {{needs operand `input1` to be a tensor without empty dimensions whose element is a}}
  tosa.abs %e : (tensor<0xf32>) -> tensor<0xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %v: tensor<4xf32>) {
  // expected-error @+1 {{needs its operands and results to have the same rank, but they are tensor<2x4xf32>,}}
  tosa.add %x, %v : (tensor<2x4xf32>, tensor<4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs bounds of type f32}}
  tosa.clamp %x {min_val = 0 : i32, max_val = 1 : i32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot have NaN as a bound}}
  tosa.clamp %x {min_val = 0x7FC00000 : f32, max_val = 1.0 : f32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%c: tensor<2x4xi8>) {
  // expected-error @+1 {{has its minimum 1 : i8 above its maximum -1 : i8}}
  tosa.clamp %c {min_val = 1 : i8, max_val = -1 : i8} : (tensor<2x4xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%c: tensor<2x4xi8>, %i: tensor<2x4xi32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{needs both factors to be integers of one type}}
  tosa.mul %c, %i, %zb : (tensor<2x4xi8>, tensor<2x4xi32>, tensor<1xi8>) -> tensor<2x4xi32>
  return
}

// -----

func.func @test(%i: tensor<2x4xi32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{cannot give a product that is narrower than its factors}}
  tosa.mul %i, %i, %zb : (tensor<2x4xi32>, tensor<2x4xi32>, tensor<1xi8>) -> tensor<2x4xi8>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %h: tensor<2x4xf16>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{needs both factors to hold f32}}
  tosa.mul %x, %h, %zb : (tensor<2x4xf32>, tensor<2x4xf16>, tensor<1xi8>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  %oneb = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  // expected-error @+1 {{can only shift integers}}
  tosa.mul %x, %x, %oneb : (tensor<2x4xf32>, tensor<2x4xf32>, tensor<1xi8>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %v: tensor<4xf32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{needs one rank, but has both 2 and 1}}
  tosa.mul %x, %v, %zb : (tensor<2x4xf32>, tensor<4xf32>, tensor<1xi8>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>, %odd: tensor<2x3x4xf32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{cannot broadcast its factors to one shape}}
  tosa.mul %m, %odd, %zb : (tensor<2x4x4xf32>, tensor<2x3x4xf32>, tensor<1xi8>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs tensor<2x4xf32> and tensor<1x4xf32> to have one shape}}
  tosa.negate %x, %z, %z : (tensor<2x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>, %z: tensor<1xf32>) {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{needs a zero point of 0 for f32}}
  tosa.negate %x, %z, %one : (tensor<2x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%p: tensor<2x4xi1>, %x: tensor<2x4xf32>, %h: tensor<2x4xf16>) {
  // expected-error @+1 {{needs one element type, but has both f16 and f32}}
  tosa.select %p, %x, %h : (tensor<2x4xi1>, tensor<2x4xf32>, tensor<2x4xf16>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%c: tensor<2x4xi8>, %tb: tensor<256xi8>) {
  // expected-error @+1 {{cannot change the shape of its input}}
  tosa.table %c, %tb : (tensor<2x4xi8>, tensor<256xi8>) -> tensor<2x5xi8>
  return
}
