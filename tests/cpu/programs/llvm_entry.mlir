// RUN: run --unchecked --input i32=10
llvm.func @main(%n: i32) -> i32 {
  %one = llvm.mlir.constant(1 : i32) : i32
  llvm.switch %n : i32, ^more [0: ^done(%one : i32)]
^more:
  %less = llvm.sub %n, %one : i32
  %rest = llvm.call @main(%less) : (i32) -> i32
  %product = llvm.mul %n, %rest : i32
  llvm.br ^done(%product : i32)
^done(%result: i32):
  llvm.return %result : i32
}
