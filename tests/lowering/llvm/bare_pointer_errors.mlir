// RUN: opt --convert-to-llvm --verify-diagnostics
// DIFFERS: mlir-opt leaves the function as it is.

// expected-error @+1 {{cannot pass memref<?xf32> as a bare pointer}}
func.func private @bare(memref<?xf32>) attributes {llvm.bareptr}
