// RUN: opt --affine-raise-from-memref --canonicalize
func.func @indices(%values: memref<?xf32>, %n: index) {
  affine.for %i = 0 to 8 {
    %shifted = arith.addi %i, %n : index
    %x = memref.load %values[%shifted] : memref<?xf32>
    %square = arith.muli %i, %i : index
    memref.store %x, %values[%square] : memref<?xf32>
  }
  return
}
