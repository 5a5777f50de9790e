// RUN: opt --verify-diagnostics
// DIFFERS: mlir-opt crashes where nested layouts name one type.

module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<3xi64>>} {
  // expected-error @+1 {{contradicts what an enclosing layout says of !llvm.ptr}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<32> : vector<3xi64>>} {}
}
