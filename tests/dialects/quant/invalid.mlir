// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{storage has 1 to 32 bits, not 33}}
func.func private @f(!quant.any<i33>)

// -----

// expected-error @+1 {{5:5 is not a range that the storage can hold}}
func.func private @f(!quant.any<i8<5:5>>)

// -----

// expected-error @+1 {{0:256 is not a range that the storage can hold}}
func.func private @f(!quant.any<u8<0:256>>)

// -----

// expected-error @+1 {{quantized values stand for floats}}
func.func private @f(!quant.any<i8:i32>)

// -----

// expected-error @+1 {{the calibrated minimum must be below the maximum}}
func.func private @f(!quant.calibrated<f32<1.0:1.0>>)

// -----

// expected-error @+1 {{the scale 0.0000000001 is not a positive f16}}
func.func private @f(!quant.uniform<i8:f16, 1.0e-10>)

// -----

// expected-error @+1 {{an axis cannot be negative}}
func.func private @f(!quant.uniform<i8:f32:-1, {1.0}>)

// -----

// expected-error @+1 {{an axis takes one list of scales, and no axis one scale}}
func.func private @f(!quant.uniform<i8:f32:0, 1.0>)

// -----

// expected-error @+1 {{a block's size must be positive}}
func.func private @f(!quant.uniform<i8:f32:{0:0}, {1.0}>)

// -----

// expected-error @+1 {{the scales of blocks stand in braces}}
func.func private @f(!quant.uniform<i8:f32:{0:1}, 1.0>)

// -----

// expected-error @+1 {{these lists of scales differ in shape}}
func.func private @f(!quant.uniform<i8:f32:{0:1}, {{1.0}, {1.0, 2.0}}>)

// -----

func.func @test(%u: tensor<*xf32>) {
  // expected-error @+1 {{cannot cast between a scalar and a tensor}}
  quant.qcast %u : tensor<*xf32> to !quant.uniform<i8:f32, 0.5:3>
  return
}

// -----

func.func @test(%q: !quant.uniform<i8:f32, 0.5:3>) {
  // expected-error @+1 {{needs !quant.uniform<i8:f32, 5.000000e-01:3> to stand for the floats of f16}}
  quant.dcast %q : !quant.uniform<i8:f32, 0.5:3> to f16
  return
}

// -----

func.func @test(%q: !quant.uniform<i8:f32, 0.5:3>) {
  // expected-error @+1 {{needs !quant.uniform<i8:f32, 5.000000e-01:3> to be quantized and stored as i16}}
  quant.scast %q : !quant.uniform<i8:f32, 0.5:3> to i16
  return
}

// -----

func.func @test(%b: i8) {
  // expected-error @+1 {{needs i8 to be quantized and stored as i8}}
  quant.scast %b : i8 to i8
  return
}

// -----

func.func @test(%f: f32) {
  // expected-error @+1 {{cannot give a scalar more than one scale}}
  quant.qcast %f : f32 to !quant.uniform<i8:f32:0, {1.0}>
  return
}

// -----

func.func @test(%t: tensor<2x4xf32>) {
  // expected-error @+1 {{has scales along axis 2, which tensor<2x4x!quant.uniform<i8:f32:2, {1.000000e+00}>>}}
  quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:2, {1.0}>>
  return
}

// -----

func.func @test(%t: tensor<2x4xf32>) {
  // expected-error @+1 {{needs 4 scales along axis 1}}
  quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:1, {1.0}>>
  return
}

// -----

func.func @test(%u: tensor<*xf32>) {
  // expected-error @+1 {{needs a ranked tensor to cut into blocks}}
  quant.qcast %u : tensor<*xf32> to tensor<*x!quant.uniform<i8:f32:{0:1}, {1.0}>>
  return
}

// -----

func.func @test(%t: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot cut 4 elements into blocks of 3}}
  quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:{1:3}, {{1.0}}>>
  return
}

// -----

func.func @test(%t: tensor<2x4xf32>) {
  // expected-error @+1 {{needs one scale for each block of tensor<2x4x!quant.uniform<i8:f32:{1:2}, }}
  quant.qcast %t : tensor<2x4xf32> to tensor<2x4x!quant.uniform<i8:f32:{1:2}, {{1.0}}>>
  return
}

// -----

func.func @test(%e: tensor<0xf32>) {
  // expected-error @+1 {{cannot cut an empty tensor into blocks}}
  quant.qcast %e : tensor<0xf32> to tensor<0x!quant.uniform<i8:f32:{0:1}, {1.0}>>
  return
}
