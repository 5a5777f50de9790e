// RUN: run --input 1x1x1xf32=1 --input 1x2x1xf32=0,100 --input 1x2x1xf32=2,4
// With a scale of zero the keys count alike. With the default one the second wins.
func.func @main(%q: tensor<1x1x1xf32>, %k: tensor<1x2x1xf32>, %v: tensor<1x2x1xf32>) -> (tensor<1x1x1xf32>, tensor<1x1x1xf32>) {
  %0 = tm_tensor.attention {scale = 0.0 : f64} ins(%q, %k, %v : tensor<1x1x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>) outs(%q : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  %1 = tm_tensor.attention ins(%q, %k, %v : tensor<1x1x1xf32>, tensor<1x2x1xf32>, tensor<1x2x1xf32>) outs(%q : tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
  return %0, %1 : tensor<1x1x1xf32>, tensor<1x1x1xf32>
}
