// RUN: opt --allow-unregistered-dialect

func.func @make(%n: index, %f: f32) {
  %0 = tensor.empty(%n) {tag} : tensor<?x4xf32>
  %1 = tensor.splat %f[%n] : tensor<?x4xf32>
  %2 = tensor.splat %f : tensor<4xf32>
  %3 = tensor.from_elements %f, %f : tensor<2x1xf32>
  %4 = tensor.generate %n {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } : tensor<?x4xf32>
  return
}

func.func @elements(%tNx4: tensor<?x4xf32>, %i: index, %j: index, %f: f32, %tu: tensor<*xf32>) {
  %0 = tensor.extract %tNx4[%i, %j] : tensor<?x4xf32>
  %1 = tensor.insert %f into %tNx4[%i, %j] : tensor<?x4xf32>
  %2 = tensor.dim %tu, %i : tensor<*xf32>
  %3 = tensor.rank %tu : tensor<*xf32>
  return
}

func.func @reshape(
    %t4: tensor<4xf32>, %tNx4: tensor<?x4xf32>, %t1x1: tensor<1x1xf32>,
    %tN: tensor<?xf32>, %n: index, %t2_index: tensor<2xindex>,
    %t2x4: tensor<2x4xf32>) {
  %0 = tensor.bitcast %t4 : tensor<4xf32> to tensor<?xui32>
  %1 = tensor.cast %t4 : tensor<4xf32> to tensor<*xf32>
  %2 = tensor.collapse_shape %tNx4 [[0, 1]] : tensor<?x4xf32> into tensor<?xf32>
  %3 = tensor.collapse_shape %t1x1 [] : tensor<1x1xf32> into tensor<f32>
  %4 = tensor.expand_shape %tN [[0, 1]] output_shape [%n, 4] : tensor<?xf32> into tensor<?x4xf32>
  %5 = tensor.reshape %t4(%t2_index) : (tensor<4xf32>, tensor<2xindex>) -> tensor<2x2xf32>
  %6 = tensor.concat dim(0) %t2x4, %tNx4 : (tensor<2x4xf32>, tensor<?x4xf32>) -> tensor<7x4xf32>
  return
}

func.func @slices(
    %tNx4: tensor<?x4xf32>, %i: index, %n: index,
    %t2: tensor<2xf32>, %t2x4: tensor<2x4xf32>, %f: f32,
    %t4: tensor<4xf32>, %t3x1_index: tensor<3x1xindex>, %t3x4: tensor<3x4xf32>) {
  %0 = tensor.extract_slice %tNx4[%i, 0] [1, %n] [1, 2] : tensor<?x4xf32> to tensor<?xf32>
  %1 = tensor.insert_slice %t2 into %tNx4[%i, 1] [1, 2] [%n, 2] : tensor<2xf32> into tensor<?x4xf32>
  %2 = tensor.pad %t2x4 nofold low[%n, 1] high[0, 2] {
  ^bb0(%row: index, %column: index):
    tensor.yield %f : f32
  } : tensor<2x4xf32> to tensor<?x7xf32>
  %3 = scf.forall (%row) in (2) shared_outs(%shared = %t2x4) -> (tensor<2x4xf32>) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t4 into %shared[%row, 0] [1, 4] [1, 1] : tensor<4xf32> into tensor<2x4xf32>
    }
  }
  %4 = tensor.gather %t2x4[%t3x1_index] gather_dims([0]) unique : (tensor<2x4xf32>, tensor<3x1xindex>) -> tensor<3x1x4xf32>
  %5 = tensor.scatter %t3x4 into %t2x4[%t3x1_index] scatter_dims([0]) unique : (tensor<3x4xf32>, tensor<2x4xf32>, tensor<3x1xindex>) -> tensor<2x4xf32>
  return
}
