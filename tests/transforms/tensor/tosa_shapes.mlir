// RUN: opt --tosa-infer-shapes
func.func @layers(%x: tensor<2x9x9x3xf32>, %w: tensor<4x3x3x3xf32>, %b: tensor<4xf32>, %zp: tensor<1xf32>) -> tensor<*xf32> {
  %0 = tosa.conv2d %x, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 2>, pad = array<i64: 1, 1, 0, 0>, stride = array<i64: 2, 1>} : (tensor<2x9x9x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  %1 = tosa.reduce_sum %0 {axis = 1 : i32} : (tensor<?x?x?x?xf32>) -> tensor<?x?x?x?xf32>
  %2 = tosa.add %0, %1 : (tensor<?x?x?x?xf32>, tensor<?x?x?x?xf32>) -> tensor<*xf32>
  return %2 : tensor<*xf32>
}
func.func @growing_loop(%x: tensor<2x3xf32>, %go: tensor<i1>) -> tensor<*xf32> {
  %0 = "tosa.while_loop"(%x) ({
  ^bb0(%state: tensor<*xf32>):
    tosa.yield %go : tensor<i1>
  }, {
  ^bb0(%state: tensor<*xf32>):
    %longer = tosa.concat %state, %state {axis = 0 : i32} : (tensor<*xf32>, tensor<*xf32>) -> tensor<*xf32>
    tosa.yield %longer : tensor<*xf32>
  }) : (tensor<2x3xf32>) -> tensor<*xf32>
  return %0 : tensor<*xf32>
}
