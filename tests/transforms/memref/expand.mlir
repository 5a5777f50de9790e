// RUN: opt --memref-expand --canonicalize
func.func @reshape(%m: memref<?xf32>, %shape: memref<2xindex>, %any: memref<?xindex>) -> (memref<3x?xf32>, memref<*xf32>) {
  %0 = memref.reshape %m(%shape) : (memref<?xf32>, memref<2xindex>) -> memref<3x?xf32>
  %1 = memref.reshape %m(%any) : (memref<?xf32>, memref<?xindex>) -> memref<*xf32>
  return %0, %1 : memref<3x?xf32>, memref<*xf32>
}
