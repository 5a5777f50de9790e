// RUN: opt --affine-simplify-structures
func.func private @visit()

func.func @sets(%a: index, %b: index) {
  affine.if affine_set<(d0, d1) : (d0 * 3 - 7 >= 0, d0 >= 0, d1 - d0 == 0)>(%a, %b) {
    func.call @visit() : () -> ()
  }
  // No even number is odd.
  affine.if affine_set<(d0, d1) : (d0 * 2 - d1 * 4 - 1 == 0)>(%a, %b) {
    func.call @visit() : () -> ()
  }
  return
}
