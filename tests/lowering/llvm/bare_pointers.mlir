// RUN: opt --convert-to-llvm --verify-diagnostics
// DIFFERS: mlir-opt has this second calling convention.
// expected-error @+1 {{bare pointers}}
func.func private @bare(memref<4xf32>) attributes {llvm.bareptr}
