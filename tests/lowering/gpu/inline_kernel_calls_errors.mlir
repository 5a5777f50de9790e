// RUN: opt --gpu-inline-kernel-calls --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt lacks the pass.

func.func private @again() {
  // expected-error @+1 {{is recursive}}
  call @again() : () -> ()
  return
}

func.func @main() {
  scf.forall (%i) in (4) {
    func.call @again() : () -> ()
  }
  return
}

// -----

func.func private @elsewhere()

func.func @main() {
  scf.forall (%i) in (4) {
    // expected-error @+1 {{has no body}}
    func.call @elsewhere() : () -> ()
  }
  return
}
