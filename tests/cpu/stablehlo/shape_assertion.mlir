// RUN: not run --input 3xf32=1,2,3
func.func @main(%x: tensor<?xf32>) -> tensor<?xf32> {
  %count = stablehlo.get_dimension_size %x, dim = 0 : (tensor<?xf32>) -> tensor<i32>
  %four = stablehlo.constant dense<4> : tensor<i32>
  %is_enough = stablehlo.compare GE, %count, %four : (tensor<i32>, tensor<i32>) -> tensor<i1>
  stablehlo.custom_call @shape_assertion(%is_enough) {error_message = "needs four elements", has_side_effect = true} : (tensor<i1>) -> ()
  return %x : tensor<?xf32>
}
