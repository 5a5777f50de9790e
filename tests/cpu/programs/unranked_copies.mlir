// RUN: run --input 2x2xi32=1,2,3,4 --input index=1
// An unranked tensor is a value too, even where nothing says what its rank is.
func.func private @bump(%any: tensor<*xi32>, %i: index) -> tensor<*xi32> attributes {no_inline} {
  %nine = arith.constant 9 : i32
  %ranked = tensor.cast %any : tensor<*xi32> to tensor<?x?xi32>
  %bumped = tensor.insert %nine into %ranked[%i, %i] : tensor<?x?xi32>
  %result = tensor.cast %bumped : tensor<?x?xi32> to tensor<*xi32>
  return %result : tensor<*xi32>
}
func.func @main(%x: tensor<*xi32>, %i: index) -> (tensor<*xi32>, tensor<*xi32>) {
  %bumped = func.call @bump(%x, %i) : (tensor<*xi32>, index) -> tensor<*xi32>
  return %bumped, %x : tensor<*xi32>, tensor<*xi32>
}
