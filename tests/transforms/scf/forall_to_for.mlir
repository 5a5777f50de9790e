// RUN: opt --scf-forall-to-for
// DIFFERS: mlir-opt cannot carry shared tensors.
func.func @fill(%whole: tensor<4x2xf32>, %part: tensor<1x1xf32>) -> tensor<4x2xf32> {
  %filled = scf.forall (%i, %j) in (4, 2) shared_outs(%shared = %whole) -> tensor<4x2xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[%i, %j] [1, 1] [1, 1] : tensor<1x1xf32> into tensor<4x2xf32>
    }
  }
  return %filled : tensor<4x2xf32>
}
