// RUN: opt --canonicalize

llvm.func @use(i32)

llvm.func @drop(%x: i32, %y: i32, %p: !llvm.ptr) {
  llvm.switch %x : i32, ^jump(%y : i32) [1: ^end(%x, %y : i32, i32), 2: ^end(%y, %x : i32, i32)]
^jump(%unused: i32):
  llvm.indirectbr %p : !llvm.ptr, [^end(%x, %x : i32, i32)]
^end(%dead: i32, %live: i32):
  llvm.call @use(%live) : (i32) -> ()
  llvm.return
}
