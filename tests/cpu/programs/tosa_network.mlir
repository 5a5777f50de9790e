// RUN: run --input 1x3x3x1xf32=1,2,3,4,5,6,7,8,9
func.func @main(%x: tensor<1x3x3x1xf32>) -> (tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>, tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1x5x5x1xf32>, tensor<1x3x1xi32>) {
  %zero = "tosa.const"() <{values = dense<0.0> : tensor<1xf32>}> : () -> tensor<1xf32>
  %bias = "tosa.const"() <{values = dense<[100.0, 0.0]> : tensor<2xf32>}> : () -> tensor<2xf32>
  %filters = "tosa.const"() <{values = dense<[[[[1.0], [0.0]], [[0.0], [1.0]]], [[[0.0], [2.0]], [[0.0], [0.0]]]]> : tensor<2x2x2x1xf32>}> : () -> tensor<2x2x2x1xf32>
  %plain = tosa.conv2d %x, %filters, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<2x2x2x1xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  %taps = "tosa.const"() <{values = dense<[[[[1.0, 0.0]], [[0.0, 2.0]]], [[[0.0, 0.0]], [[1.0, 0.0]]]]> : tensor<2x2x1x2xf32>}> : () -> tensor<2x2x1x2xf32>
  %depthwise = tosa.depthwise_conv2d %x, %taps, %bias, %zero, %zero {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<2x2x1x2xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x2x2x2xf32>
  %stamp = "tosa.const"() <{values = dense<[[[[1.0], [0.0]], [[0.0], [10.0]]]]> : tensor<1x2x2x1xf32>}> : () -> tensor<1x2x2x1xf32>
  %spread = tosa.transpose_conv2d %x, %stamp, %zero, %zero, %zero {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1x2x2x1xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x4x4x1xf32>
  %average = tosa.avg_pool2d %x, %zero, %zero {acc_type = f32, kernel = array<i64: 3, 3>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x3x3x1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x3x3x1xf32>
  %scale = tosa.const_shape {values = dense<[2, 1, 2, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %none = tosa.const_shape {values = dense<0> : tensor<2xindex>} : () -> !tosa.shape<2>
  %larger = tosa.resize %x, %scale, %none, %none {mode = BILINEAR} : (tensor<1x3x3x1xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<1x5x5x1xf32>
  %mirrored = tosa.reverse %x {axis = 2 : i32} : (tensor<1x3x3x1xf32>) -> tensor<1x3x3x1xf32>
  %best = tosa.argmax %mirrored {axis = 1 : i32} : (tensor<1x3x3x1xf32>) -> tensor<1x3x1xi32>
  return %plain, %depthwise, %spread, %average, %larger, %best : tensor<1x2x2x2xf32>, tensor<1x2x2x2xf32>, tensor<1x4x4x1xf32>, tensor<1x3x3x1xf32>, tensor<1x5x5x1xf32>, tensor<1x3x1xi32>
}
