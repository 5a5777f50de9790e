// RUN: opt --forward-stores
// DIFFERS: mlir-opt has no such pass.

// The next field is apart, and so is what nothing else points to. Another argument may not be.
llvm.func @fields(%p: !llvm.ptr, %q: !llvm.ptr, %own: !llvm.ptr {llvm.noalias}, %x: i32) -> i32 {
  %next = llvm.getelementptr %p[1] : (!llvm.ptr) -> !llvm.ptr, i32
  llvm.store %x, %p : i32, !llvm.ptr
  llvm.store %x, %next : i32, !llvm.ptr
  llvm.store %x, %own : i32, !llvm.ptr
  %known = llvm.load %p : !llvm.ptr -> i32
  llvm.store %known, %q : i32, !llvm.ptr
  %unknown = llvm.load %p : !llvm.ptr -> i32
  llvm.return %unknown : i32
}
