// RUN: opt --allow-unregistered-dialect

module {
  llvm.func @copy(%arg0: !llvm.ptr, %arg1: !llvm.struct<(!ptr.ptr<#llvm.address_space<0>>)>) {
    %0 = llvm.load %arg0 : !llvm.ptr -> !ptr.ptr<#llvm.address_space<0>>
    llvm.store %0, %arg0 : !ptr.ptr<#llvm.address_space<0>>, !llvm.ptr
    llvm.return
  }
}
