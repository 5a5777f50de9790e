// RUN: opt '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map analysis-heuristic=top-down'

// Only one of the three fills can have the argument's buffer.
func.func @main(%t: tensor<4xf32>, %x: f32, %y: f32, %z: f32, %i: index) -> (tensor<4xf32>, f32, f32) {
  %first = linalg.fill ins(%x : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %returned = linalg.fill ins(%y : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %last = linalg.fill ins(%z : f32) outs(%t : tensor<4xf32>) -> tensor<4xf32>
  %a = tensor.extract %first[%i] : tensor<4xf32>
  %b = tensor.extract %last[%i] : tensor<4xf32>
  return %returned, %a, %b : tensor<4xf32>, f32, f32
}
