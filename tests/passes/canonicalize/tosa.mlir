// RUN: opt --split-input-file --canonicalize

func.func @splats() -> (tensor<3xi32>, tensor<3xi1>, tensor<3xf32>) {
  %a = "tosa.const"() <{values = dense<13> : tensor<3xi32>}> : () -> tensor<3xi32>
  %b = "tosa.const"() <{values = dense<-5> : tensor<3xi32>}> : () -> tensor<3xi32>
  %shift = "tosa.const"() <{values = dense<1> : tensor<1xi8>}> : () -> tensor<1xi8>
  %product = tosa.mul %a, %b, %shift : (tensor<3xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<3xi32>
  %greater = tosa.greater %a, %b : (tensor<3xi32>, tensor<3xi32>) -> tensor<3xi1>
  %float = tosa.cast %b : (tensor<3xi32>) -> tensor<3xf32>
  return %product, %greater, %float : tensor<3xi32>, tensor<3xi1>, tensor<3xf32>
}

// -----

func.func @clamps(%x: tensor<4xi8>) -> tensor<4xi8> {
  %a = tosa.clamp %x {min_val = -9 : i8, max_val = 20 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  %b = tosa.clamp %a {min_val = -30 : i8, max_val = 6 : i8} : (tensor<4xi8>) -> tensor<4xi8>
  return %b : tensor<4xi8>
}

// -----

func.func @transposes(%x: tensor<2x1x5xf32>) -> (tensor<5x2x1xf32>, tensor<1x2x5xf32>) {
  %a = tosa.transpose %x {perms = array<i32: 2, 1, 0>} : (tensor<2x1x5xf32>) -> tensor<5x1x2xf32>
  %b = tosa.transpose %a {perms = array<i32: 0, 2, 1>} : (tensor<5x1x2xf32>) -> tensor<5x2x1xf32>
  %c = tosa.transpose %x {perms = array<i32: 1, 0, 2>} : (tensor<2x1x5xf32>) -> tensor<1x2x5xf32>
  return %b, %c : tensor<5x2x1xf32>, tensor<1x2x5xf32>
}

// -----

func.func @slice_of_concat(%x: tensor<4xf32>, %y: tensor<6xf32>) -> tensor<2xf32> {
  %start = tosa.const_shape {values = dense<5> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %both = tosa.concat %x, %y {axis = 0 : i32} : (tensor<4xf32>, tensor<6xf32>) -> tensor<10xf32>
  %part = tosa.slice %both, %start, %size : (tensor<10xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<2xf32>
  return %part : tensor<2xf32>
}

// -----

func.func @slice_of_pad(%x: tensor<4xf32>, %fill: tensor<1xf32>) -> tensor<4xf32> {
  %padding = tosa.const_shape {values = dense<3> : tensor<2xindex>} : () -> !tosa.shape<2>
  %start = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %size = tosa.const_shape {values = dense<4> : tensor<1xindex>} : () -> !tosa.shape<1>
  %padded = tosa.pad %x, %padding, %fill : (tensor<4xf32>, !tosa.shape<2>, tensor<1xf32>) -> tensor<10xf32>
  %part = tosa.slice %padded, %start, %size : (tensor<10xf32>, !tosa.shape<1>, !tosa.shape<1>) -> tensor<4xf32>
  return %part : tensor<4xf32>
}

// -----

func.func @padded_convolution(%x: tensor<1x4x4x1xf32>, %w: tensor<1x3x3x1xf32>, %bias: tensor<1xf32>) -> tensor<1x4x4x1xf32> {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %padding = tosa.const_shape {values = dense<[0, 0, 1, 1, 2, 0, 0, 0]> : tensor<8xindex>} : () -> !tosa.shape<8>
  %padded = tosa.pad %x, %padding, %zero : (tensor<1x4x4x1xf32>, !tosa.shape<8>, tensor<1xf32>) -> tensor<1x6x6x1xf32>
  %y = tosa.conv2d %padded, %w, %bias, %zero, %zero {acc_type = f32, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>, dilation = array<i64: 1, 1>} : (tensor<1x6x6x1xf32>, tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  return %y : tensor<1x4x4x1xf32>
}
