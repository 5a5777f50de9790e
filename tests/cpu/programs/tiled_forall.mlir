// RUN: run --input 6xf32=1,2,3,4,5,6
func.func @main(%x: tensor<6xf32>) -> tensor<6xf32> {
  %result = scf.forall (%i) = (0) to (6) step (2) shared_outs(%out = %x) -> tensor<6xf32> {
    %tile = tensor.extract_slice %out[%i] [2] [1] : tensor<6xf32> to tensor<2xf32>
    %squared = linalg.square ins(%tile : tensor<2xf32>) outs(%tile : tensor<2xf32>) -> tensor<2xf32>
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %squared into %out[%i] [2] [1] : tensor<2xf32> into tensor<6xf32>
    }
  }
  return %result : tensor<6xf32>
}
