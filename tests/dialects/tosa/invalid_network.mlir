// RUN: opt --split-input-file --verify-diagnostics

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{cannot add a bias of f32 to f16}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf16>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %wb: tensor<4x3x3x4xi8>, %v: tensor<4xf32>, %z: tensor<1xf32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{cannot weigh f32 by i8}}
  tosa.conv2d %img, %wb, %v, %z, %zb {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xi8>, tensor<4xf32>, tensor<1xf32>, tensor<1xi8>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %zh: tensor<1xf16>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs a zero point of f32, not of f16}}
  tosa.conv2d %img, %w, %v, %zh, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf16>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{needs a zero point of 0 for f32}}
  tosa.conv2d %img, %w, %v, %z, %one {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{cannot accumulate f32 in f16}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f16} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%imgb: tensor<1x8x8x4xi8>, %wb: tensor<4x3x3x4xi8>, %zi: tensor<1xi32>, %zb: tensor<1xi8>) {
  // expected-error @+1 {{cannot accumulate i8 in i48}}
  tosa.conv2d %imgb, %wb, %zi, %zb, %zb {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = i48} : (tensor<1x8x8x4xi8>, tensor<4x3x3x4xi8>, tensor<1xi32>, tensor<1xi8>, tensor<1xi8>) -> tensor<1x8x8x4xi32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs each entry of `pad` to be at least 0}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: -1, 0, 0, 0>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs each entry of `stride` to be at least 1}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 0, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs each entry of `dilation` to be at least 1}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{cannot cover 7 elements along axis 1 in steps of 2}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 2, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{gives 6 elements along axis 2, unlike tensor<1x8x8x4xf32>}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 2>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs one number of output channels, but has both 5 and 4}}
  tosa.conv2d %img, %w, %v, %z, %z {pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x5xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{cannot crop a whole kernel along axis 1}}
  tosa.transpose_conv2d %img, %w, %v, %z, %z {out_pad = array<i64: -3, 0, 0, 0>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %w: tensor<4x3x3x4xf32>, %v: tensor<4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{gives 12 elements along axis 1, unlike tensor<1x8x8x4xf32>}}
  tosa.transpose_conv2d %img, %w, %v, %z, %z {out_pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<4x3x3x4xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{cannot pad by a whole kernel along axis 1}}
  tosa.avg_pool2d %img, %z, %z {pad = array<i64: 1, 1, 1, 1>, kernel = array<i64: 1, 1>, stride = array<i64: 1, 1>, acc_type = f32} : (tensor<1x8x8x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>, %z: tensor<1xf32>) {
  // expected-error @+1 {{cannot accumulate f32 in i32}}
  tosa.avg_pool2d %img, %z, %z {pad = array<i64: 1, 1, 1, 1>, kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>, acc_type = i32} : (tensor<1x8x8x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>) {
  // expected-error @+1 {{needs one element type, but has both f32 and i8}}
  tosa.max_pool2d %img {pad = array<i64: 1, 1, 1, 1>, kernel = array<i64: 3, 3>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xi8>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>) {
  // expected-error @+1 {{gives 9 elements along axis 1, unlike tensor<1x8x8x4xf32>}}
  tosa.max_pool2d %img {pad = array<i64: 1, 1, 1, 1>, kernel = array<i64: 2, 3>, stride = array<i64: 1, 1>} : (tensor<1x8x8x4xf32>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%mq: tensor<2x4x4x!quant.uniform<i8:f32, 0.5>>, %m: tensor<2x4x4xf32>, %zb: tensor<1xi8>, %z: tensor<1xf32>) {
  // expected-error @+1 {{needs both factors to be quantized to one width, or neither}}
  tosa.matmul %mq, %m, %zb, %z : (tensor<2x4x4x!quant.uniform<i8:f32, 0.5>>, tensor<2x4x4xf32>, tensor<1xi8>, tensor<1xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>, %z: tensor<1xf32>) {
  %one = "tosa.const"() <{values = dense<1.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  // expected-error @+1 {{needs a zero point of 0 for f32}}
  tosa.matmul %m, %m, %one, %z : (tensor<2x4x4xf32>, tensor<2x4x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @test(%mi: tensor<2x4x4xi32>) {
  // expected-error @+1 {{transforms floats, not i32}}
  tosa.fft2d %mi, %mi {inverse = true} : (tensor<2x4x4xi32>, tensor<2x4x4xi32>) -> (tensor<2x4x4xi32>, tensor<2x4x4xi32>)
  return
}

// -----

func.func @test(%odd: tensor<2x3x4xf32>) {
  // expected-error @+1 {{needs a power of two along axis 1, not 3}}
  tosa.fft2d %odd, %odd {inverse = true} : (tensor<2x3x4xf32>, tensor<2x3x4xf32>) -> (tensor<2x3x4xf32>, tensor<2x3x4xf32>)
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>) {
  // expected-error @+1 {{gives 3 elements along axis 2, unlike tensor<2x4x4xf32>}}
  tosa.rfft2d %m : (tensor<2x4x4xf32>) -> (tensor<2x4x4xf32>, tensor<2x4x4xf32>)
  return
}

// -----

func.func @test(%m: tensor<2x4x4xf32>) {
  // expected-error @+1 {{needs tensor<2x4x3xf32> and tensor<2x4x4xf32> to have one shape}}
  tosa.rfft2d %m : (tensor<2x4x4xf32>) -> (tensor<2x4x3xf32>, tensor<2x4x4xf32>)
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>) {
  %pads = tosa.const_shape {values = dense<[1, 1, 0, 0]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{needs positive scales}}
  tosa.resize %img, %pads, %s00, %s00 {mode = BILINEAR} : (tensor<1x8x8x4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>) {
  %s2321 = tosa.const_shape {values = dense<[2, 3, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{cannot cover 14 elements along axis 1 in steps of 3}}
  tosa.resize %img, %s2321, %s00, %s00 {mode = BILINEAR} : (tensor<1x8x8x4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%img: tensor<1x8x8x4xf32>) {
  %s2121 = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %s00 = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  // expected-error @+1 {{gives 15 elements along axis 1, unlike tensor<1x8x8x4xf32>}}
  tosa.resize %img, %s2121, %s00, %s00 {mode = BILINEAR} : (tensor<1x8x8x4xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x8x8x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{gives integers, not f32}}
  tosa.argmax %x {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{names axis 2, which tensor<2x4xf32> lacks}}
  tosa.argmax %x {axis = 2 : i32} : (tensor<2x4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{must drop its axis and keep the others}}
  tosa.argmax %x {axis = 1 : i32} : (tensor<2x4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{names axis -1, which tensor<2x4xf32> lacks}}
  tosa.reduce_sum %x {axis = -1 : i32} : (tensor<2x4xf32>) -> tensor<1x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs one rank, but has both 2 and 1}}
  tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{gives 1 elements along axis 0, unlike tensor<2x4xf32>}}
  tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<2x4xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{needs one size off its axis, but has both 4 and 3}}
  tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<1x3xf32>
  return
}

// -----

func.func @test(%x: tensor<2x4xf32>) {
  // expected-error @+1 {{cannot turn f32 into f16}}
  tosa.reduce_sum %x {axis = 0 : i32} : (tensor<2x4xf32>) -> tensor<1x4xf16>
  return
}

// -----

func.func @test(%d: tensor<1x2x32xf8E4M3FN>, %ds: tensor<1x2x1xf8E8M0FNU>) {
  // expected-error @+1 {{needs tensor<1x2x32xf8E4M3FN> and tensor<2x4x4xf32> to have one shape}}
  tosa.cast_from_block_scaled %d, %ds {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<2x4x4xf32>
  return
}

// -----

func.func @test(%df: tensor<1x2x32xf32>) {
  // expected-error @+1 {{needs its data and scales to differ only in the last dimension}}
  tosa.cast_to_block_scaled %df {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf8E4M3FN>, tensor<1x3x1xf8E8M0FNU>)
  return
}

// -----

func.func @test(%df: tensor<1x2x32xf32>) {
  // expected-error @+1 {{needs one number of blocks, but has both 1 and 2}}
  tosa.cast_to_block_scaled %df {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf32>) -> (tensor<1x2x32xf8E4M3FN>, tensor<1x2x2xf8E8M0FNU>)
  return
}

// -----

func.func @test(%v: tensor<4xf32>) {
  // expected-error @+1 {{cannot cut 4 elements into blocks of 32}}
  tosa.cast_to_block_scaled %v {block_size = BLOCK_SIZE_32} : (tensor<4xf32>) -> (tensor<4xf8E5M2>, tensor<1xf8E8M0FNU>)
  return
}

// -----

func.func @test(%d: tensor<1x2x32xf8E4M3FN>, %ds: tensor<1x2x1xf8E8M0FNU>) {
  // expected-error @+1 {{needs one width, but has both 2 and 3}}
  tosa.matmul_t_block_scaled %d, %ds, %d, %ds {block_size = BLOCK_SIZE_32} : (tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>, tensor<1x2x32xf8E4M3FN>, tensor<1x2x1xf8E8M0FNU>) -> tensor<1x2x3xf32>
  return
}
