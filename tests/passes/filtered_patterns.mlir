// RUN: opt '--canonicalize=enable-patterns=arith disable-patterns=arith.addi'
// DIFFERS: mlir-opt's labels are the names of its C++ classes.

// The products are merged, but not the sums, and the scf.if stays. Folds are no patterns, so they all apply.
func.func @main(%x: i32, %c: i1) -> (i32, i32, i32) {
  %one = arith.constant 1 : i32
  %folded = arith.muli %x, %one : i32
  %a = arith.addi %folded, %one : i32
  %b = arith.addi %a, %one : i32
  %three = arith.constant 3 : i32
  %p = arith.muli %x, %three : i32
  %q = arith.muli %p, %three : i32
  %r = scf.if %c -> i32 {
    scf.yield %x : i32
  } else {
    scf.yield %b : i32
  }
  return %b, %q, %r : i32, i32, i32
}
