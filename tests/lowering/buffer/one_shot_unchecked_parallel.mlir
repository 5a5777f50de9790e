// RUN: opt '--one-shot-bufferize=bufferize-function-boundaries function-boundary-type-conversion=identity-layout-map check-parallel-regions=false'

// Every iteration fills the one buffer from outside.
func.func @main(%scratch: tensor<4xf32>, %out: memref<8xf32>, %x: f32, %j: index) {
  scf.forall (%i) in (8) {
    %filled = linalg.fill ins(%x : f32) outs(%scratch : tensor<4xf32>) -> tensor<4xf32>
    %y = tensor.extract %filled[%j] : tensor<4xf32>
    memref.store %y, %out[%i] : memref<8xf32>
  }
  return
}

// The next iteration still reads the old elements, so this one is copied.
func.func @reads(%scratch: tensor<4xf32>, %out: memref<4xf32>, %x: f32, %j: index) {
  scf.forall (%i) in (4) {
    %changed = tensor.insert %x into %scratch[%i] : tensor<4xf32>
    %y = tensor.extract %changed[%j] : tensor<4xf32>
    memref.store %y, %out[%i] : memref<4xf32>
  }
  return
}
