// RUN: not run --input 8xi32=1
func.func @main(%values: memref<8xi32>) {
  %zero = arith.constant 0 : i32
  affine.for %i = 0 to 8 {
    affine.store %zero, %values[%i + 1] : memref<8xi32>
  }
  return
}
