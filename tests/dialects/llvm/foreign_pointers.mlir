// RUN: opt --allow-unregistered-dialect

module {
  llvm.func @copy(%arg0: !llvm.ptr, %arg1: !llvm.struct<(!ptr.ptr<#ptr.generic_space>)>) {
    %0 = llvm.load %arg0 : !llvm.ptr -> !ptr.ptr<#ptr.generic_space>
    llvm.store %0, %arg0 : !ptr.ptr<#ptr.generic_space>, !llvm.ptr
    llvm.return
  }
}
