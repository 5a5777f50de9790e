// RUN: opt
module {
  llvm.func @f(%arg0: i32, %arg1: !llvm.ptr) {
    %0 = llvm.add %arg0, %arg0 {overflowFlags = #llvm.overflow<nsw>} : i32
    %1 = llvm.mul %arg0, %arg0 overflow<nuw> {overflowFlags = 1 : i32} : i32
    %2 = llvm.trunc %arg0 {overflowFlags = 1 : i32} : i32 to i8
    %3 = llvm.getelementptr inbounds %arg1[1] {noWrapFlags = "other"} : (!llvm.ptr) -> !llvm.ptr, i8
    llvm.return
  }
}

