// RUN: opt '--affine-loop-tile=tile-sizes=4,8 separate'
func.func @transpose(%from: memref<?x16xf32>, %to: memref<16x?xf32>, %rows: index) {
  affine.for %i = 0 to %rows {
    affine.for %j = 0 to 16 {
      %x = affine.load %from[%i, %j] : memref<?x16xf32>
      affine.store %x, %to[%j, %i] : memref<16x?xf32>
    }
  }
  return
}
