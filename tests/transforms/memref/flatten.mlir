// RUN: opt --flatten-memref
func.func @copy_one(%from: memref<?x5xi32>, %row: memref<5xi32>, %i: index, %j: index) -> memref<2x3xi32> {
  %to = memref.alloc() : memref<2x3xi32>
  %x = memref.load %from[%i, %j] : memref<?x5xi32>
  memref.store %x, %row[%j] : memref<5xi32>
  return %to : memref<2x3xi32>
}
