// RUN: run --input 2x2xf32=4,2,2,5 --input 4xf32=1,2,3,4 --input 2xui64=0,0
// One of each kind of routine that is emitted as loops, on numbers whose results are exact.
func.func @main(%a: tensor<2x2xf32>, %x: tensor<4xf32>, %state: tensor<2xui64>)
    -> (tensor<2x2xf32>, tensor<2xf32>, tensor<3xf32>, tensor<2xui32>, tensor<?x3xf32>) {
  %factor = stablehlo.cholesky %a, lower = true : tensor<2x2xf32>
  %swap = stablehlo.constant dense<[[0.0, -2.0], [3.0, 0.0]]> : tensor<2x2xf32>
  %svd:5 = stablehlo.custom_call @lapack_sgesdd_ffi(%swap) {mhlo.backend_config = {mode = 65 : ui8}}
    : (tensor<2x2xf32>) -> (tensor<2x2xf32>, tensor<2xf32>, tensor<2x2xf32>, tensor<2x2xf32>, tensor<i32>)
  %spectrum = stablehlo.fft %x, type = RFFT, length = [4] : (tensor<4xf32>) -> tensor<3xcomplex<f32>>
  %cosines = stablehlo.real %spectrum : (tensor<3xcomplex<f32>>) -> tensor<3xf32>
  %bits:2 = stablehlo.rng_bit_generator %state, algorithm = THREE_FRY : (tensor<2xui64>) -> (tensor<2xui64>, tensor<2xui32>)
  %none = tensor.empty() : tensor<0x4xf32>
  %no_spectra = stablehlo.fft %none, type = RFFT, length = [4] : (tensor<0x4xf32>) -> tensor<?x3xcomplex<f32>>
  %no_cosines = stablehlo.real %no_spectra : (tensor<?x3xcomplex<f32>>) -> tensor<?x3xf32>
  return %factor, %svd#1, %cosines, %bits#1, %no_cosines
    : tensor<2x2xf32>, tensor<2xf32>, tensor<3xf32>, tensor<2xui32>, tensor<?x3xf32>
}
