// RUN: opt --allow-unregistered-dialect

func.func @generic(%t2x4: tensor<2x4xf32>, %k: i32, %t2: tensor<2xf32>, %m4: memref<4xf32>) {
  %0 = linalg.generic {doc = "sums rows", indexing_maps = [affine_map<(i, j) -> (i, j)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> (i)>], iterator_types = ["parallel", "reduction"], library_call = "sum"} ins(%t2x4, %k : tensor<2x4xf32>, i32) outs(%t2 : tensor<2xf32>) attrs = {tag} {
  ^bb0(%x: f32, %scalar: i32, %y: f32):
    %column = linalg.index 1 : index
    %sum = arith.addf %x, %y : f32
    linalg.yield %sum {tag} : f32
  } -> tensor<2xf32>
  linalg.generic {indexing_maps = [affine_map<(i) -> (3 - i)>, affine_map<(i) -> (i)>], iterator_types = ["parallel"]} ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) {
  ^bb0(%x: f32, %y: f32):
    linalg.yield %x : f32
  }
  return
}

func.func @short_forms(
    %t4: tensor<4xf32>, %m4_i32: memref<4xi32>, %m4: memref<4xf32>,
    %t2x4: tensor<2x4xf32>, %t2: tensor<2xf32>, %t4_i32: tensor<4xi32>,
    %t: tensor<f32>, %t_i32: tensor<i32>, %t2x4x3: tensor<2x4x3xf32>,
    %m2x3x4: memref<2x3x4xf32>, %m3x4x2: memref<3x4x2xf32>, %mN: memref<?xf32>) {
  %0 = linalg.map { arith.addf {fastmath = #arith.fastmath<fast>} } ins(%t4, %t4 : tensor<4xf32>, tensor<4xf32>) outs(%t4 : tensor<4xf32>) {tag}
  linalg.map { arith.muli } ins(%m4_i32, %m4_i32 : memref<4xi32>, memref<4xi32>) outs(%m4_i32 : memref<4xi32>)
  linalg.map ins(%m4 : memref<4xf32>) outs(%m4 : memref<4xf32>) (%x: f32, %y: f32) {
    linalg.yield %x : f32
  }
  %1 = linalg.reduce { arith.maximumf } ins(%t2x4 : tensor<2x4xf32>) outs(%t2 : tensor<2xf32>) dimensions = [1] {tag}
  %2:2 = linalg.reduce ins(%t4, %t4_i32 : tensor<4xf32>, tensor<4xi32>) outs(%t, %t_i32 : tensor<f32>, tensor<i32>) dimensions = [0] (%x: f32, %p: i32, %y: f32, %q: i32) {
    linalg.yield %x, %q : f32, i32
  }
  %3 = linalg.broadcast ins(%t4 : tensor<4xf32>) outs(%t2x4x3 : tensor<2x4x3xf32>) dimensions = [0, 2]
  linalg.transpose ins(%m2x3x4 : memref<2x3x4xf32>) outs(%m3x4x2 : memref<3x4x2xf32>) permutation = [1, 2, 0] {tag}
  %4 = linalg.softmax dimension(1) ins(%t2x4 : tensor<2x4xf32>) outs(%t2x4 : tensor<2x4xf32>) -> tensor<2x4xf32>
  linalg.softmax dimension(0) ins(%m4 : memref<4xf32>) outs(%mN : memref<?xf32>)
  return
}

func.func @relayout(
    %t5x8: tensor<5x8xf32>, %f: f32, %n: index,
    %tNx3x2xN: tensor<?x3x2x?xf32>, %t8: tensor<8xf32>, %t2x4: tensor<2x4xf32>,
    %t2x3x1x5: tensor<2x3x1x5xf32>, %t6x1x5x2: tensor<6x1x5x2xf32>, %t1x6x8x5: tensor<1x6x8x5xf32>,
    %t4x4x2x3x1x5: tensor<4x4x2x3x1x5xf32>, %t6x1x2x3x1x5: tensor<6x1x2x3x1x5xf32>, %t1x4x3x5: tensor<1x4x3x5xf32>) {
  %0 = linalg.pack %t5x8 padding_value(%f : f32) outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %n] into %tNx3x2xN : tensor<5x8xf32> -> tensor<?x3x2x?xf32>
  %1 = linalg.pack %t8 inner_dims_pos = [0] inner_tiles = [4] into %t2x4 : tensor<8xf32> -> tensor<2x4xf32>
  %2 = linalg.unpack %tNx3x2xN outer_dims_perm = [1, 0] inner_dims_pos = [0, 1] inner_tiles = [2, %n] into %t5x8 : tensor<?x3x2x?xf32> -> tensor<5x8xf32>
  %3 = linalg.winograd_filter_transform fmr(F_4_3) ins(%t2x3x1x5 : tensor<2x3x1x5xf32>) outs(%t6x1x5x2 : tensor<6x1x5x2xf32>) -> tensor<6x1x5x2xf32>
  %4 = linalg.winograd_input_transform fmr(F_2_3) ins(%t1x6x8x5 : tensor<1x6x8x5xf32>) outs(%t4x4x2x3x1x5 : tensor<4x4x2x3x1x5xf32>) -> tensor<4x4x2x3x1x5xf32>
  %5 = linalg.winograd_output_transform fmr(F_2_5) ins(%t6x1x2x3x1x5 : tensor<6x1x2x3x1x5xf32>) outs(%t1x4x3x5 : tensor<1x4x3x5xf32>) -> tensor<1x4x3x5xf32>
  return
}
