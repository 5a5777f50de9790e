// RUN: opt --allow-unregistered-dialect

func.func @unary(%m4: memref<4xf32>) {
  linalg.abs ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.ceil ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.erf ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.exp ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.floor ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.log ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.negf ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.reciprocal ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.round ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.rsqrt ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.sqrt ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.square ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.tanh ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

func.func @binary(
    %m4: memref<4xf32>, %m4_i32: memref<4xi32>, %k: i32,
    %m: memref<f32>, %m4_z: memref<4xcomplex<f32>>, %z: complex<f32>,
    %m4_i1: memref<4xi1>) {
  linalg.add ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.add ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.sub ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.sub ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.mul ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.mul ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.div ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.div ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.max ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.max ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.min ins(%m4, %m4 : memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  linalg.min ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.div_unsigned ins(%m4_i32, %k : memref<4xi32>, i32) outs(%m4_i32 : memref<4xi32>)
  linalg.powf ins(%m4, %m : memref<4xf32>, memref<f32>) outs(%m4 : memref<4xf32>)
  linalg.sub ins(%m4_z, %z : memref<4xcomplex<f32>>, complex<f32>) outs(%m4_z : memref<4xcomplex<f32>>)
  linalg.div ins(%m4_z, %z : memref<4xcomplex<f32>>, complex<f32>) outs(%m4_z : memref<4xcomplex<f32>>)
  linalg.select ins(%m4_i1, %m4, %m4 : memref<4xi1>, memref<4xf32>, memref<4xf32>) outs(%m4 : memref<4xf32>)
  return
}

func.func @by_kind(%t4: tensor<4xf32>, %m4_i8: memref<4xi8>, %m4x2_i8: memref<4x2xi8>, %m2x4_i8: memref<2x4xi8>) {
  %0 = linalg.elementwise kind=#linalg.elementwise_kind<sqrt> ins(%t4 : tensor<4xf32>) outs(%t4 : tensor<4xf32>) -> tensor<4xf32>
  linalg.elementwise kind=#linalg.elementwise_kind<min_unsigned> indexing_maps = [affine_map<(i, j) -> (j)>, affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> (i, j)>] {tag} ins(%m4_i8, %m4x2_i8 : memref<4xi8>, memref<4x2xi8>) outs(%m2x4_i8 : memref<2x4xi8>)
  return
}

func.func @conversions(
    %m4_index: memref<4xindex>, %m4_i32: memref<4xi32>, %m4: memref<4xf32>,
    %m4_f16: memref<4xf16>, %m4_z: memref<4xcomplex<f32>>, %wide: complex<f64>) {
  linalg.copy ins(%m4_index : memref<4xindex>) outs(%m4_i32 : memref<4xi32>)
  linalg.copy ins(%m4 : memref<4xf32>) outs(%m4_i32 : memref<4xi32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%m4 : memref<4xf32>) outs(%m4_i32 : memref<4xi32>)
  linalg.copy {cast = #linalg.type_fn<cast_unsigned>} ins(%m4_i32 : memref<4xi32>) outs(%m4 : memref<4xf32>)
  linalg.copy ins(%m4 : memref<4xf32>) outs(%m4_f16 : memref<4xf16>)
  linalg.copy ins(%m4_f16 : memref<4xf16>) outs(%m4_z : memref<4xcomplex<f32>>)
  linalg.copy ins(%m4_i32 : memref<4xi32>) outs(%m4_z : memref<4xcomplex<f32>>)
  linalg.copy ins(%wide : complex<f64>) outs(%m4_z : memref<4xcomplex<f32>>)
  return
}

func.func @fills(
    %f: f32, %tNx4: tensor<?x4xf32>, %v4: vector<4xf32>,
    %rows: memref<4xvector<4xf32>>, %d: f64, %k: i32,
    %m2x4: memref<2x4xf32>) {
  %0 = linalg.fill ins(%f : f32) outs(%tNx4 : tensor<?x4xf32>) -> tensor<?x4xf32>
  linalg.fill ins(%v4 : vector<4xf32>) outs(%rows : memref<4xvector<4xf32>>)
  linalg.fill_rng_2d ins(%d, %d, %k : f64, f64, i32) outs(%m2x4 : memref<2x4xf32>)
  return
}
