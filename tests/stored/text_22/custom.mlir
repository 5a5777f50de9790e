#loc2 = loc("model.mlir":2:19)
#loc3 = loc("model.mlir":2:40)
#loc11 = loc("model.mlir":11:12)
#loc12 = loc("model.mlir":11:21)
#loc21 = loc("model.mlir":21:8)
#map = affine_map<(d0, d1) -> (d1, d0)>
#map1 = affine_map<(d0, d1) -> (d0, d1)>
module attributes {model.name = "stored \22text\22\0A"} {
  func.func @main(%arg0: tensor<2x3xf32> loc("model.mlir":2:19), %arg1: index loc("model.mlir":2:40)) -> (tensor<2x2xf32>, complex<f64>, i48) {
    %cst = arith.constant dense_resource<weights> : tensor<3x2xf32> loc(#loc4)
    %cst_0 = arith.constant dense<[[5.000000e-01, -0.000000e+00], [9.999940e-41, 3.000000e+00]]> : tensor<2x2xf32> loc(#loc5)
    %c0 = arith.constant 0 : index loc(#loc6)
    %c1 = arith.constant 1 : index loc(#loc7)
    %0 = linalg.matmul ins(%arg0, %cst : tensor<2x3xf32>, tensor<3x2xf32>) outs(%cst_0 : tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc8)
    %1 = scf.for %arg2 = %c0 to %arg1 step %c1 iter_args(%arg3 = %0) -> (tensor<2x2xf32>) {
      %4 = linalg.generic {indexing_maps = [#map, #map1], iterator_types = ["parallel", "parallel"]} ins(%arg3 : tensor<2x2xf32>) outs(%arg3 : tensor<2x2xf32>) {
      ^bb0(%in: f32 loc("model.mlir":11:12), %out: f32 loc("model.mlir":11:21)):
        %5 = arith.addf %in, %out fastmath<nnan> : f32 loc(#loc23)
        linalg.yield %5 : f32 loc(#loc15)
      } -> tensor<2x2xf32> loc(#loc10)
      scf.yield %4 : tensor<2x2xf32> loc(#loc16)
    } loc(#loc9)
    %2 = tosa.abs %1 : (tensor<2x2xf32>) -> tensor<2x2xf32> loc(#loc17)
    %cst_1 = complex.constant [1.500000e+00, -2.000000e+00] : complex<f64> loc(#loc18)
    %c140737488355327_i48 = arith.constant 140737488355327 : i48 loc(#loc19)
    cf.br ^bb1(%c140737488355327_i48 : i48) loc(#loc20)
  ^bb1(%3: i48 loc("model.mlir":21:8)):  // pred: ^bb0
    return %2, %cst_1, %3 : tensor<2x2xf32>, complex<f64>, i48 loc(#loc22)
  } loc(#loc1)
} loc(#loc)
#loc = loc("model.mlir":1:1)
#loc1 = loc("model.mlir":2:3)
#loc4 = loc("model.mlir":3:16)
#loc5 = loc("model.mlir":4:13)
#loc6 = loc("model.mlir":5:11)
#loc7 = loc("model.mlir":6:11)
#loc8 = loc("model.mlir":7:10)
#loc9 = loc("model.mlir":8:10)
#loc10 = loc("model.mlir":9:12)
#loc13 = loc("sum")
#loc14 = loc("model.py":7:3)
#loc15 = loc("model.mlir":13:9)
#loc16 = loc("model.mlir":15:7)
#loc17 = loc("model.mlir":17:10)
#loc18 = loc("model.mlir":18:10)
#loc19 = loc("model.mlir":19:13)
#loc20 = loc("model.mlir":20:5)
#loc22 = loc("model.mlir":22:5)
#loc23 = loc(fused[#loc13, #loc14])

{-#
  dialect_resources: {
    builtin: {
      weights: "0x040000000000803F0000004000004040000080400000A0400000C040"
    }
  }
#-}

