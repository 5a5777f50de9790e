// RUN: opt --bufferize-module --buffer-deallocation-pipeline
// DIFFERS: function boundaries are always bufferized, and ownership is spelled out at once.
// The argument is copied once. The loop, the slice and the private function then all work in that copy.
func.func private @clear(%part: tensor<8xf32>, %at: index) -> tensor<8xf32> {
  %zero = arith.constant 0.0 : f32
  %slice = tensor.extract_slice %part[%at] [2] [1] : tensor<8xf32> to tensor<2xf32>
  %filled = linalg.fill ins(%zero : f32) outs(%slice : tensor<2xf32>) -> tensor<2xf32>
  %whole = tensor.insert_slice %filled into %part[%at] [2] [1] : tensor<2xf32> into tensor<8xf32>
  return %whole : tensor<8xf32>
}
func.func @sum_of_rest(%values: tensor<8xf32>, %end: index, %flag: i1) -> f32 {
  %c0 = arith.constant 0 : index
  %c4 = arith.constant 4 : index
  %cleared = scf.for %at = %c0 to %end step %c4 iter_args(%state = %values) -> tensor<8xf32> {
    %next = func.call @clear(%state, %at) : (tensor<8xf32>, index) -> tensor<8xf32>
    scf.yield %next : tensor<8xf32>
  }
  %chosen = scf.if %flag -> tensor<8xf32> {
    scf.yield %cleared : tensor<8xf32>
  } else {
    %fresh = tensor.empty() : tensor<8xf32>
    scf.yield %fresh : tensor<8xf32>
  }
  %first = tensor.extract %chosen[%c4] : tensor<8xf32>
  return %first : f32
}
