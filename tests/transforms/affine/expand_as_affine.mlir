// RUN: opt --affine-expand-index-ops-as-affine
func.func @regroup(%position: index, %n: index) -> index {
  %parts:3 = affine.delinearize_index %position into (4, %n, 3) : index, index, index
  %joined = affine.linearize_index [%parts#2, %parts#0] by (3, 4) : index
  return %joined : index
}
