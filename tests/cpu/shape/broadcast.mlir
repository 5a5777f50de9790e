// RUN: run --input 2x1xf32=10,20 --input 3xf32=1,2,3
func.func @main(%x: tensor<?x?xf32>, %y: tensor<?xf32>) -> tensor<?x?xf32> {
  %a = shape.shape_of %x : tensor<?x?xf32> -> tensor<2xindex>
  %b = shape.shape_of %y : tensor<?xf32> -> tensor<1xindex>
  %fits = shape.cstr_broadcastable %a, %b : tensor<2xindex>, tensor<1xindex>
  %same = shape.cstr_eq %a, %a : tensor<2xindex>, tensor<2xindex>
  %all = shape.assuming_all %fits, %same
  %sum = shape.assuming %all -> (tensor<?x?xf32>) {
    %joint = shape.broadcast %a, %b : tensor<2xindex>, tensor<1xindex> -> tensor<2xindex>
    %left = stablehlo.dynamic_broadcast_in_dim %x, %joint, dims = [0, 1] : (tensor<?x?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    %right = stablehlo.dynamic_broadcast_in_dim %y, %joint, dims = [1] : (tensor<?xf32>, tensor<2xindex>) -> tensor<?x?xf32>
    %0 = stablehlo.add %left, %right : tensor<?x?xf32>
    shape.assuming_yield %0 : tensor<?x?xf32>
  }
  return %sum : tensor<?x?xf32>
}
