// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt reads freed memory.

func.func @initial_value_from_the_body(%n: index) {
  // expected-error @+1 {{`%next` is not defined}}
  %r = scf.for %i = %n to %n step %n iter_args(%a = %next) -> index {
    %next = arith.addi %a, %a : index
    scf.yield %next : index
  }
  return
}

// -----

func.func @condition_from_the_body() {
  // expected-error @+1 {{is not defined}}
  scf.if %inner {
    %inner = arith.constant true
  }
  return
}
