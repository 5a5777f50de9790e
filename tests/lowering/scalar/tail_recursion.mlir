// RUN: opt --llvm-raise-to-arith --eliminate-tail-recursion
// DIFFERS: mlir-opt has no such pass.

llvm.func @factorial(%n: i64) -> i64 {
  %one = llvm.mlir.constant(1) : i64
  %is_small = llvm.icmp "sle" %n, %one : i64
  llvm.cond_br %is_small, ^small, ^large
^small:
  llvm.return %one : i64
^large:
  %less = llvm.sub %n, %one : i64
  %rest = llvm.call @factorial(%less) : (i64) -> i64
  %product = llvm.mul %rest, %n overflow<nsw> : i64
  llvm.return %product : i64
}

// The callee may use the caller's frame.
llvm.func @stays(%outer: !llvm.ptr) {
  %one = llvm.mlir.constant(1) : i64
  %own = llvm.alloca %one x !llvm.ptr : (i64) -> !llvm.ptr
  llvm.store %outer, %own : !llvm.ptr, !llvm.ptr
  llvm.call @stays(%own) : (!llvm.ptr) -> ()
  llvm.return
}
