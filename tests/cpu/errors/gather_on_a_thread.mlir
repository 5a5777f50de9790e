// RUN: not run --threads 4 --input 300000xi64=7 --input 7xf32=0
func.func @main(%indices: tensor<?xindex>, %table: tensor<?xf32>) -> tensor<?xf32> {
  %c0 = arith.constant 0 : index
  %size = tensor.dim %indices, %c0 : tensor<?xindex>
  %empty = tensor.empty(%size) : tensor<?xf32>
  %picked = linalg.map ins(%indices : tensor<?xindex>) outs(%empty : tensor<?xf32>) (%index: index, %old: f32) {
    %entry = tensor.extract %table[%index] : tensor<?xf32>
    linalg.yield %entry : f32
  }
  return %picked : tensor<?xf32>
}
