#loc2 = loc("model.mlir":2:19)
#loc3 = loc("model.mlir":2:40)
#loc9 = loc(unknown)
#loc11 = loc("model.mlir":8:18)
#loc12 = loc("model.mlir":8:56)
#loc14 = loc("model.mlir":11:12)
#loc15 = loc("model.mlir":11:21)
#loc24 = loc("model.mlir":21:8)
#map = affine_map<(d0, d1, d2) -> (d0, d2)>
#map1 = affine_map<(d0, d1, d2) -> (d2, d1)>
#map2 = affine_map<(d0, d1, d2) -> (d0, d1)>
#map3 = affine_map<(d0, d1) -> (d1, d0)>
#map4 = affine_map<(d0, d1) -> (d0, d1)>
"builtin.module"() ({
  "func.func"() <{function_type = (tensor<2x3xf32>, index) -> (tensor<2x2xf32>, complex<f64>, i48), sym_name = "main"}> ({
  ^bb0(%arg0: tensor<2x3xf32> loc("model.mlir":2:19), %arg1: index loc("model.mlir":2:40)):
    %0 = "arith.constant"() <{value = dense_resource<weights> : tensor<3x2xf32>}> : () -> tensor<3x2xf32> loc(#loc4)
    %1 = "arith.constant"() <{value = dense<[[5.000000e-01, -0.000000e+00], [9.999940e-41, 3.000000e+00]]> : tensor<2x2xf32>}> : () -> tensor<2x2xf32> loc(#loc5)
    %2 = "arith.constant"() <{value = 0 : index}> : () -> index loc(#loc6)
    %3 = "arith.constant"() <{value = 1 : index}> : () -> index loc(#loc7)
    %4 = "linalg.matmul"(%arg0, %0, %1) <{indexing_maps = [#map, #map1, #map2], operandSegmentSizes = array<i32: 2, 1>}> ({
    ^bb0(%arg6: f32 loc(unknown), %arg7: f32 loc(unknown), %arg8: f32 loc(unknown)):
      %12 = "arith.mulf"(%arg6, %arg7) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32 loc(#loc9)
      %13 = "arith.addf"(%arg8, %12) <{fastmath = #arith.fastmath<none>}> : (f32, f32) -> f32 loc(#loc9)
      "linalg.yield"(%13) : (f32) -> () loc(#loc9)
    }) : (tensor<2x3xf32>, tensor<3x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc8)
    %5 = "scf.for"(%2, %arg1, %3, %4) ({
    ^bb0(%arg2: index loc("model.mlir":8:18), %arg3: tensor<2x2xf32> loc("model.mlir":8:56)):
      %10 = "linalg.generic"(%arg3, %arg3) <{indexing_maps = [#map3, #map4], iterator_types = [#linalg.iterator_type<parallel>, #linalg.iterator_type<parallel>], operandSegmentSizes = array<i32: 1, 1>}> ({
      ^bb0(%arg4: f32 loc("model.mlir":11:12), %arg5: f32 loc("model.mlir":11:21)):
        %11 = "arith.addf"(%arg4, %arg5) <{fastmath = #arith.fastmath<nnan>}> : (f32, f32) -> f32 loc(#loc26)
        "linalg.yield"(%11) : (f32) -> () loc(#loc18)
      }) : (tensor<2x2xf32>, tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc13)
      "scf.yield"(%10) : (tensor<2x2xf32>) -> () loc(#loc19)
    }) : (index, index, index, tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc10)
    %6 = "tosa.abs"(%5) : (tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc20)
    %7 = "complex.constant"() <{value = [1.500000e+00, -2.000000e+00]}> : () -> complex<f64> loc(#loc21)
    %8 = "arith.constant"() <{value = 140737488355327 : i48}> : () -> i48 loc(#loc22)
    "cf.br"(%8)[^bb1] : (i48) -> () loc(#loc23)
  ^bb1(%9: i48 loc("model.mlir":21:8)):  // pred: ^bb0
    "func.return"(%6, %7, %9) : (tensor<2x2xf32>, complex<f64>, i48) -> () loc(#loc25)
  }) : () -> () loc(#loc1)
}) {model.name = "stored \22text\22\0A"} : () -> () loc(#loc)
#loc = loc("model.mlir":1:1)
#loc1 = loc("model.mlir":2:3)
#loc4 = loc("model.mlir":3:16)
#loc5 = loc("model.mlir":4:13)
#loc6 = loc("model.mlir":5:11)
#loc7 = loc("model.mlir":6:11)
#loc8 = loc("model.mlir":7:10)
#loc10 = loc("model.mlir":8:10)
#loc13 = loc("model.mlir":9:12)
#loc16 = loc("sum")
#loc17 = loc("model.py":7:3)
#loc18 = loc("model.mlir":13:9)
#loc19 = loc("model.mlir":15:7)
#loc20 = loc("model.mlir":17:10)
#loc21 = loc("model.mlir":18:10)
#loc22 = loc("model.mlir":19:13)
#loc23 = loc("model.mlir":20:5)
#loc25 = loc("model.mlir":22:5)
#loc26 = loc(fused[#loc16, #loc17])

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F0000004000004040000080400000A0400000C040"
    }
  }
#-}

