// RUN: run --input 6xf32=-0.0,0.0,nan,1.00390625,70000,-1e20
func.func @main(%x: tensor<6xf32>) -> (tensor<6xi1>, tensor<6xf32>, tensor<6xf32>, tensor<6xi8>, tensor<6xf32>, tensor<6x2xi16>, tensor<6xf32>) {
  %zero = stablehlo.constant dense<0.0> : tensor<6xf32>
  %below = stablehlo.compare LT, %x, %zero, TOTALORDER : (tensor<6xf32>, tensor<6xf32>) -> tensor<6xi1>
  %sign = stablehlo.sign %x : tensor<6xf32>
  %coarse = stablehlo.reduce_precision %x, format = e5m7 : tensor<6xf32>
  %saturated = stablehlo.convert %x : (tensor<6xf32>) -> tensor<6xi8>
  %next = chlo.next_after %x, %zero : tensor<6xf32>, tensor<6xf32> -> tensor<6xf32>
  %halves = stablehlo.bitcast_convert %x : (tensor<6xf32>) -> tensor<6x2xi16>
  %whole = stablehlo.bitcast_convert %halves : (tensor<6x2xi16>) -> tensor<6xf32>
  return %below, %sign, %coarse, %saturated, %next, %halves, %whole
    : tensor<6xi1>, tensor<6xf32>, tensor<6xf32>, tensor<6xi8>, tensor<6xf32>, tensor<6x2xi16>, tensor<6xf32>
}
