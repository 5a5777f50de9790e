// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%storage: !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @+1 {{cannot use an image of the kind}}
  %0 = spirv.ImageQuerySize %storage : !spirv.image<f32, SubpassData, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown> -> vector<2xi32>
  return
}

// -----

func.func @f(%i2: vector<2xi32>, %texture: !spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>) {
  // expected-error @+1 {{cannot use an image of the kind}}
  %0 = spirv.ImageFetch %texture, %i2 : !spirv.image<f32, Cube, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32> -> vector<4xf32>
  return
}

// -----

func.func @f(%f: f32, %f4: vector<4xf32>, %sampled: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>>) {
  // expected-error @+1 {{needs an image with one sample for each texel}}
  %0 = spirv.ImageSampleProjDrefImplicitLod %sampled, %f4, %f : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>>, vector<4xf32>, f32 -> f32
  return
}

// -----

func.func @f(%f: f32, %f2: vector<2xf32>, %sampled: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>>) {
  // expected-error @+1 {{needs an image with one sample for each texel}}
  %0 = spirv.ImageSampleExplicitLod %sampled, %f2 ["Lod"], %f : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, MultiSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

func.func @f(%storage: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>) {
  // expected-error @+1 {{cannot use an image that needs a sampler}}
  %0 = spirv.ImageQuerySize %storage : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown> -> vector<2xi32>
  return
}

// -----

func.func @f(%i2: vector<2xi32>, %storage: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>) {
  // expected-error @+1 {{cannot use an image that needs a sampler}}
  %0 = spirv.ImageRead %storage, %i2 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32> -> vector<4xf32>
  return
}

// -----

func.func @f(%i2: vector<2xi32>, %storage: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @+1 {{needs texels of}}
  %0 = spirv.ImageRead %storage, %i2 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, vector<2xi32> -> i8
  return
}

// -----

func.func @f(%i2: vector<2xi32>, %f4: f16, %storage: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @+1 {{needs texels of}}
  spirv.ImageWrite %storage, %i2, %f4 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>, vector<2xi32>, f16
  return
}

// -----

func.func @f(%s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %f: f32, %i: i32) {
  // expected-error @+1 {{cannot take the image operand}}
  %0 = spirv.ImageSampleImplicitLod %s, %f ["Lod"], %f : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, f32, f32 -> vector<4xf32>
  return
}

// -----

func.func @f(%s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %f: f32, %i: i32) {
  // expected-error @+1 {{lacks a value for the image operand}}
  %0 = spirv.ImageSampleImplicitLod %s, %f ["Bias"] : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, f32 -> vector<4xf32>
  return
}

// -----

func.func @f(%s: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, %f: f32, %i: i32) {
  // expected-error @+1 {{needs a float as its bias, not}}
  %0 = spirv.ImageSampleImplicitLod %s, %f ["Bias"], %i : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, f32, i32 -> vector<4xf32>
  return
}

// -----

func.func @f(%f: i8, %f2: vector<2xi8>, %sampled: !spirv.sampled_image<!spirv.image<i8, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) {
  // expected-error @+1 {{as its level of detail}}
  %0 = spirv.ImageSampleExplicitLod %sampled, %f2 ["Lod"], %f : !spirv.sampled_image<!spirv.image<i8, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xi8>, i8 -> vector<4xi8>
  return
}

// -----

func.func @f(%f: f32, %f2: vector<2xf32>, %sampled: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) {
  // expected-error @+1 {{has more values than its image operands take}}
  %0 = spirv.ImageSampleImplicitLod %sampled, %f2 ["ZeroExtend"], %f : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
  return
}

// -----

func.func @f(%f2: i8, %sampled: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) {
  // expected-error @+1 {{needs gradients of}}
  %0 = spirv.ImageSampleExplicitLod %sampled, %f2 ["Grad"], %f2, %f2 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, i8, i8, i8 -> vector<4xf32>
  return
}

// -----

func.func @f(%f2: vector<2xf32>, %sampled: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) {
  // expected-error @+1 {{needs the image operand Lod or Grad}}
  %0 = spirv.ImageSampleExplicitLod %sampled, %f2 ["Bias"], %f2, %f2 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
  return
}

// -----

func.func @f(%i2: vector<2xi32>, %texture: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>) {
  // expected-error @+1 {{needs an image that is meant for sampling}}
  %0 = spirv.ImageFetch %texture, %i2 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, SamplerUnknown, Unknown>, vector<2xi32> -> vector<4xf32>
  return
}

// -----

func.func @f(%storage: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown>) {
  // expected-error @+1 {{sizes, not}}
  %0 = spirv.ImageQuerySize %storage : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NoSampler, Unknown> -> si32
  return
}
