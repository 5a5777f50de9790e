// RUN: opt --llvm-add-comdats

llvm.func linkonce_odr @shared() {
  llvm.return
}

llvm.func @own() {
  llvm.return
}
