// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt refuses these without a message.

wasmssa.func @f() {
  // expected-error @+1 {{leaves level 0, but stands in 0 levels}}
  wasmssa.block_return
}

// -----

wasmssa.func @f() {
  %c = wasmssa.const 1 : i32
  wasmssa.block : {
    // expected-error @+1 {{leaves level 1, but stands in 1 levels}}
    wasmssa.branch_if %c to level 1 else ^stay
  ^stay:
    wasmssa.block_return
  } > ^end
^end:
  wasmssa.return
}
