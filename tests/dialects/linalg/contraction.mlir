// RUN: opt --allow-unregistered-dialect

func.func @batch_matvec(%m2x3x4_f16: memref<2x3x4xf16>, %m2x4_f16: memref<2x4xf16>, %m2x3: memref<2x3xf32>) {
  linalg.batch_matvec ins(%m2x3x4_f16, %m2x4_f16 : memref<2x3x4xf16>, memref<2x4xf16>) outs(%m2x3 : memref<2x3xf32>)
  return
}

func.func @batch_mmt4d(
    %m2x3x2x3x2_f16: memref<2x3x2x3x2xf16>, %m2x4x2x4x2_f16: memref<2x4x2x4x2xf16>, %m2x3x4x3x4: memref<2x3x4x3x4xf32>) {
  linalg.batch_mmt4d ins(%m2x3x2x3x2_f16, %m2x4x2x4x2_f16 : memref<2x3x2x3x2xf16>, memref<2x4x2x4x2xf16>) outs(%m2x3x4x3x4 : memref<2x3x4x3x4xf32>)
  return
}

func.func @batch_vecmat(%m2x4_f16: memref<2x4xf16>, %m2x4x3_f16: memref<2x4x3xf16>, %m2x3: memref<2x3xf32>) {
  linalg.batch_vecmat ins(%m2x4_f16, %m2x4x3_f16 : memref<2x4xf16>, memref<2x4x3xf16>) outs(%m2x3 : memref<2x3xf32>)
  return
}

func.func @dot(%m2_f16: memref<2xf16>, %m: memref<f32>) {
  linalg.dot ins(%m2_f16, %m2_f16 : memref<2xf16>, memref<2xf16>) outs(%m : memref<f32>)
  return
}

func.func @matvec(%m2x3_f16: memref<2x3xf16>, %m3_f16: memref<3xf16>, %m2: memref<2xf32>) {
  linalg.matvec ins(%m2x3_f16, %m3_f16 : memref<2x3xf16>, memref<3xf16>) outs(%m2 : memref<2xf32>)
  return
}

func.func @mmt4d(
    %m2x4x2x4_f16: memref<2x4x2x4xf16>, %m3x4x3x4_f16: memref<3x4x3x4xf16>, %m2x3x2x3: memref<2x3x2x3xf32>) {
  linalg.mmt4d ins(%m2x4x2x4_f16, %m3x4x3x4_f16 : memref<2x4x2x4xf16>, memref<3x4x3x4xf16>) outs(%m2x3x2x3 : memref<2x3x2x3xf32>)
  return
}

func.func @quantized_batch_matmul(
    %m2x3x2_i8: memref<2x3x2xi8>, %m2x2x4_i8: memref<2x2x4xi8>, %k: i32,
    %m2x3x4_i32: memref<2x3x4xi32>) {
  linalg.quantized_batch_matmul ins(%m2x3x2_i8, %m2x2x4_i8, %k, %k : memref<2x3x2xi8>, memref<2x2x4xi8>, i32, i32) outs(%m2x3x4_i32 : memref<2x3x4xi32>)
  return
}

func.func @quantized_matmul(%m2x4_i8: memref<2x4xi8>, %m4x3_i8: memref<4x3xi8>, %k: i32, %m2x3_i32: memref<2x3xi32>) {
  linalg.quantized_matmul ins(%m2x4_i8, %m4x3_i8, %k, %k : memref<2x4xi8>, memref<4x3xi8>, i32, i32) outs(%m2x3_i32 : memref<2x3xi32>)
  return
}

func.func @vecmat(%m3_f16: memref<3xf16>, %m3x2_f16: memref<3x2xf16>, %m2: memref<2xf32>) {
  linalg.vecmat ins(%m3_f16, %m3x2_f16 : memref<3xf16>, memref<3x2xf16>) outs(%m2 : memref<2xf32>)
  return
}

func.func @matmul(
    %t2x3: tensor<2x3xf32>, %t3x4: tensor<3x4xf32>, %t2x4: tensor<2x4xf32>,
    %m3x2_i8: memref<3x2xi8>, %m3_i64: memref<3xi64>, %m2x4_i32: memref<2x4xi32>,
    %m2x2_i1: memref<2x2xi1>, %m2x2_z: memref<2x2xcomplex<f32>>, %m2x3: memref<2x3xf32>,
    %m5x4x3: memref<5x4x3xf32>, %m5x2x4: memref<5x2x4xf32>, %m5x2x3: memref<5x2x3xf32>,
    %m5x3x4: memref<5x3x4xf32>, %m2x4: memref<2x4xf32>, %m3_i8: memref<3xi8>,
    %m2: memref<2xf32>) {
  %0 = linalg.matmul ins(%t2x3, %t3x4 : tensor<2x3xf32>, tensor<3x4xf32>) outs(%t2x4 : tensor<2x4xf32>) -> tensor<2x4xf32>
  linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k)>, affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>} ins(%m3x2_i8, %m3_i64 : memref<3x2xi8>, memref<3xi64>) outs(%m2x4_i32 : memref<2x4xi32>)
  linalg.matmul ins(%m2x2_i1, %m2x2_i1 : memref<2x2xi1>, memref<2x2xi1>) outs(%m2x2_i1 : memref<2x2xi1>)
  linalg.matmul ins(%m2x2_z, %m2x2_z : memref<2x2xcomplex<f32>>, memref<2x2xcomplex<f32>>) outs(%m2x2_z : memref<2x2xcomplex<f32>>)
  linalg.batch_matmul indexing_maps = [affine_map<(b, m, n, k) -> (m, k)>, affine_map<(b, m, n, k) -> (b, n, k)>, affine_map<(b, m, n, k) -> (b, m, n)>] ins(%m2x3, %m5x4x3 : memref<2x3xf32>, memref<5x4x3xf32>) outs(%m5x2x4 : memref<5x2x4xf32>)
  linalg.batch_reduce_matmul ins(%m5x2x3, %m5x3x4 : memref<5x2x3xf32>, memref<5x3x4xf32>) outs(%m2x4 : memref<2x4xf32>)
  linalg.contract indexing_maps = [affine_map<(m, k) -> (k, m)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>] ins(%m3x2_i8, %m3_i8 : memref<3x2xi8>, memref<3xi8>) outs(%m2 : memref<2xf32>)
  return
}
