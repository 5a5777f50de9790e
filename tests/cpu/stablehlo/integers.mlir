// RUN: run --input 5xi32=7,-7,-2147483648,5,-1 --input 5xi32=0,2,-1,32,-3
// Division, shifts and powers are defined for all operands, and unsigned types keep their order.
func.func @main(%x: tensor<5xi32>, %y: tensor<5xi32>)
    -> (tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi1>, tensor<5xf32>) {
  %quotient = stablehlo.divide %x, %y : tensor<5xi32>
  %remainder = stablehlo.remainder %x, %y : tensor<5xi32>
  %left = stablehlo.shift_left %x, %y : tensor<5xi32>
  %arithmetic = stablehlo.shift_right_arithmetic %x, %y : tensor<5xi32>
  %logical = stablehlo.shift_right_logical %x, %y : tensor<5xi32>
  %power = stablehlo.power %x, %y : tensor<5xi32>
  %high = chlo.mulhi %x, %y : tensor<5xi32>, tensor<5xi32> -> tensor<5xi32>
  %ux = stablehlo.convert %x : (tensor<5xi32>) -> tensor<5xui32>
  %limit = stablehlo.constant dense<[8, 8, 4294967295, 5, 8]> : tensor<5xui32>
  %less = stablehlo.compare LT, %ux, %limit : (tensor<5xui32>, tensor<5xui32>) -> tensor<5xi1>
  %real = stablehlo.convert %ux : (tensor<5xui32>) -> tensor<5xf32>
  return %quotient, %remainder, %left, %arithmetic, %logical, %power, %high, %less, %real
    : tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi32>, tensor<5xi1>, tensor<5xf32>
}
