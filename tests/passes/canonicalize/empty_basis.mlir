// RUN: opt --canonicalize
// DIFFERS: mlir-opt moves the size 0 into the split, which is then invalid.

module {
  func.func @join(%arg0: index, %arg1: index) -> index {
    %0:3 = affine.delinearize_index %arg0 into (3, 5) : index, index, index
    %1 = affine.linearize_index disjoint [%arg1, %0#0, %0#1, %arg1] by (9, 0, 3, 7) : index
    return %1 : index
  }
}
