module {
  func.func @main(%arg0: index) -> (f32, i32) {
    %cst = arith.constant dense_resource<weight_0> : tensor<2x128xf32>
    %cst_0 = arith.constant dense_resource<weight_1> : tensor<256xi32>
    %c1 = arith.constant 1 : index
    %extracted = tensor.extract %cst[%c1, %arg0] : tensor<2x128xf32>
    %extracted_1 = tensor.extract %cst_0[%arg0] : tensor<256xi32>
    return %extracted, %extracted_1 : f32, i32
  }
}

