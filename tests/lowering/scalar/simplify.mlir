// RUN: opt --llvm-raise-to-arith --simplify-scalar-functions --inline-scalar-functions
// DIFFERS: mlir-opt has no such pass.

// The structure is only accessed through a helper, so it becomes values once that is inlined.
llvm.func internal @second(%pair: !llvm.ptr) -> i32 {
  %field = llvm.getelementptr %pair[4] : (!llvm.ptr) -> !llvm.ptr, i8
  %value = llvm.load %field : !llvm.ptr -> i32
  llvm.return %value : i32
}

llvm.func @main(%x: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  %pair = llvm.alloca %one x !llvm.struct<(i32, i32)> : (i32) -> !llvm.ptr
  %field = llvm.getelementptr %pair[0, 1] : (!llvm.ptr) -> !llvm.ptr, !llvm.struct<(i32, i32)>
  llvm.store %x, %field : i32, !llvm.ptr
  %value = llvm.call @second(%pair) : (!llvm.ptr) -> i32
  %next = llvm.add %value, %one overflow<nsw> : i32
  llvm.return %next : i32
}
