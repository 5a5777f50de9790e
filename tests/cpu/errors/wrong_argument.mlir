// RUN: not run --input 2x3xf64=0
func.func @main(%values: tensor<2x?xf32>) {
  return
}
