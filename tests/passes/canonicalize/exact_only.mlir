// RUN: opt --canonicalize
// DIFFERS: mlir-opt applies these rewrites where they change results.

#dot = {
  indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
  iterator_types = ["reduction"]
}
func.func @a_float_sum_moves_only_with_leave(%a: vector<2xf32>, %c: f32) -> (f32, f32) {
  %zero = arith.constant 0.0 : f32
  %dot = vector.contract #dot %a, %a, %zero : vector<2xf32>, vector<2xf32> into f32
  %strict = arith.addf %dot, %c : f32
  %loose = arith.addf %dot, %c fastmath<reassoc,nsz> : f32
  return %strict, %loose : f32, f32
}

func.func @a_load_stays_behind_any_writer(%t: tensor<4xf32>, %i: index, %x: f32) -> (f32, f32, f32) {
  %filled = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  linalg.fill ins(%x : f32) outs(%filled : memref<4xf32>)
  %0 = memref.load %filled[%i] : memref<4xf32>
  %viewed = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %view = memref.subview %viewed[0] [2] [1] : memref<4xf32> to memref<2xf32, strided<[1]>>
  memref.store %x, %view[%i] : memref<2xf32, strided<[1]>>
  %1 = memref.load %viewed[%i] : memref<4xf32>
  %only_read = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
  %2 = memref.load %only_read[%i] : memref<4xf32>
  return %0, %1, %2 : f32, f32, f32
}

func.func @negating_a_byte_saturates(%x: tensor<2xi8>) -> tensor<2xi8> {
  %zero = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %0 = tosa.negate %x, %zero, %zero : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  %1 = tosa.negate %0, %zero, %zero : (tensor<2xi8>, tensor<1xi8>, tensor<1xi8>) -> tensor<2xi8>
  return %1 : tensor<2xi8>
}
