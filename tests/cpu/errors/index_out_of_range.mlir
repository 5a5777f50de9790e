// RUN: not run --input 4xf32=0 --input index=4
func.func @main(%values: memref<?xf32>, %index: index) -> f32 {
  %value = memref.load %values[%index] : memref<?xf32>
  return %value : f32
}
