// RUN: opt --affine-loop-coalescing
// DIFFERS: mlir-opt multiplies two negative trip counts into a positive one.
func.func private @visit(index, index)

func.func @fixed() {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to 5 {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}

func.func @both_may_be_negative(%m: index, %n: index) {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  scf.for %i = %zero to %m step %one {
    scf.for %j = %one to %n step %one {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}

func.func @triangle() {
  affine.for %i = 0 to 3 {
    affine.for %j = 0 to affine_map<(d0) -> (d0)>(%i) {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}
