// RUN: not run
llvm.func @main() -> i32 {
  %null = llvm.mlir.zero : !llvm.ptr
  %value = llvm.load %null : !llvm.ptr -> i32
  llvm.return %value : i32
}
