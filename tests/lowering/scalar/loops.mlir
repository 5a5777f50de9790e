// RUN: opt --scf-unroll-short-loops --expand-constant-divisions --scf-reduce-strength
// DIFFERS: mlir-opt has no such pass.

func.func @short(%x: i32) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %five = arith.constant 5 : i32
  %y = scf.for %i = %c0 to %c2 step %c1 iter_args(%old = %x) -> i32 {
    %new = arith.divui %old, %five : i32
    scf.yield %new : i32
  }
  return %y : i32
}

func.func @column(%xs: !llvm.ptr, %rows: i64, %pitch: i64, %x: f32) {
  %c0 = arith.constant 0 : i64
  %c1 = arith.constant 1 : i64
  scf.for %i = %c0 to %rows step %c1 : i64 {
    %position = arith.muli %i, %pitch : i64
    %element = llvm.getelementptr %xs[%position] : (!llvm.ptr, i64) -> !llvm.ptr, f32
    llvm.store %x, %element : f32, !llvm.ptr
  }
  return
}
