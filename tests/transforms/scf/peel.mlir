// RUN: opt --scf-for-loop-peeling --canonicalize
func.func private @visit(index, index)

func.func @chunks(%values: memref<?xf32>) {
  %zero = arith.constant 0 : index
  %eight = arith.constant 8 : index
  %size = memref.dim %values, %zero : memref<?xf32>
  scf.for %i = %zero to %size step %eight {
    %length = affine.min affine_map<(d0)[s0] -> (8, s0 - d0)>(%i)[%size]
    func.call @visit(%i, %length) : (index, index) -> ()
  }
  scf.for %i = %zero to %eight step %eight {
    func.call @visit(%i, %i) : (index, index) -> ()
  }
  return
}
