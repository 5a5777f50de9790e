// RUN: run --input 2x1xf32=1.5,-300 --input 1x3xf32=1,2,3 --input 4xi32=-1000,-3,5,1000
func.func @main(%column: tensor<?x?xf32>, %row: tensor<?x?xf32>, %counts: tensor<4xi32>) -> (tensor<?xi8>, tensor<8xi32>, tensor<4xi8>, tensor<1x1x3xf32>, tensor<1x1x3xf32>) {
  %table = tosa.add %column, %row : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
  %flat_shape = tosa.const_shape {values = dense<-1> : tensor<1xindex>} : () -> !tosa.shape<1>
  %flat = tosa.reshape %table, %flat_shape : (tensor<?x?xf32>, !tosa.shape<1>) -> tensor<?xf32>
  %bytes = tosa.cast %flat : (tensor<?xf32>) -> tensor<?xi8>
  %two = tosa.const_shape {values = dense<2> : tensor<1xindex>} : () -> !tosa.shape<1>
  %tiled = tosa.tile %counts, %two : (tensor<4xi32>, !tosa.shape<1>) -> tensor<8xi32>
  %multiplier = "tosa.const"() <{values = dense<1073741824> : tensor<1xi32>}> : () -> tensor<1xi32>
  %shift = "tosa.const"() <{values = dense<31> : tensor<1xi8>}> : () -> tensor<1xi8>
  %input_zero = "tosa.const"() <{values = dense<0> : tensor<1xi32>}> : () -> tensor<1xi32>
  %output_zero = "tosa.const"() <{values = dense<10> : tensor<1xi8>}> : () -> tensor<1xi8>
  %halved = tosa.rescale %counts, %multiplier, %shift, %input_zero, %output_zero {input_unsigned = false, output_unsigned = false, per_channel = false, rounding_mode = SINGLE_ROUND, scale32 = true} : (tensor<4xi32>, tensor<1xi32>, tensor<1xi8>, tensor<1xi32>, tensor<1xi8>) -> tensor<4xi8>
  %signal = "tosa.const"() <{values = dense<[[[0.0, 2.0, 0.0, 0.0]]]> : tensor<1x1x4xf32>}> : () -> tensor<1x1x4xf32>
  %re, %im = tosa.rfft2d %signal : (tensor<1x1x4xf32>) -> (tensor<1x1x3xf32>, tensor<1x1x3xf32>)
  return %bytes, %tiled, %halved, %re, %im : tensor<?xi8>, tensor<8xi32>, tensor<4xi8>, tensor<1x1x3xf32>, tensor<1x1x3xf32>
}
