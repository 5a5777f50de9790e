// RUN: run --input 1x2x2x1xui8=200,3,100,131

// Read as signed, 200 and 131 would be the least.
func.func @main(%x: tensor<1x2x2x1xui8>) -> (tensor<1x2x2x1xui8>, tensor<1x1x1x1xui8>, tensor<1x2x1x1xui8>, tensor<1x2x1x1xui8>, tensor<1x2x1xi32>, tensor<1x2x2x1xui8>, tensor<1x2x2x1xi1>, tensor<1x2x2x1xi32>, tensor<1x2x2x1xui8>) {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xui8>} : () -> tensor<1xui8>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %limit = "tosa.const"() {values = dense<120> : tensor<1x1x1x1xui8>} : () -> tensor<1x1x1x1xui8>
  %pooled = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xui8>) -> tensor<1x2x2x1xui8>
  %raised = tosa.maximum %x, %limit : (tensor<1x2x2x1xui8>, tensor<1x1x1x1xui8>) -> tensor<1x2x2x1xui8>
  %mean = tosa.avg_pool2d %raised, %zero, %zero {acc_type = i32, kernel = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<1x2x2x1xui8>, tensor<1xui8>, tensor<1xui8>) -> tensor<1x1x1x1xui8>
  %most = tosa.reduce_max %x {axis = 2 : i32} : (tensor<1x2x2x1xui8>) -> tensor<1x2x1x1xui8>
  %least = tosa.reduce_min %x {axis = 2 : i32} : (tensor<1x2x2x1xui8>) -> tensor<1x2x1x1xui8>
  %where = tosa.argmax %x {axis = 2 : i32} : (tensor<1x2x2x1xui8>) -> tensor<1x2x1xi32>
  %above = tosa.greater %x, %limit : (tensor<1x2x2x1xui8>, tensor<1x1x1x1xui8>) -> tensor<1x2x2x1xi1>
  %squares = tosa.mul %x, %x, %shift : (tensor<1x2x2x1xui8>, tensor<1x2x2x1xui8>, tensor<1xi8>) -> tensor<1x2x2x1xi32>
  %same = tosa.abs %x : (tensor<1x2x2x1xui8>) -> tensor<1x2x2x1xui8>
  return %pooled, %mean, %most, %least, %where, %raised, %above, %squares, %same : tensor<1x2x2x1xui8>, tensor<1x1x1x1xui8>, tensor<1x2x1x1xui8>, tensor<1x2x1x1xui8>, tensor<1x2x1xi32>, tensor<1x2x2x1xui8>, tensor<1x2x2x1xi1>, tensor<1x2x2x1xi32>, tensor<1x2x2x1xui8>
}
