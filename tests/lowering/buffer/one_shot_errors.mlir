// RUN: opt --one-shot-bufferize=allow-return-allocs-from-loops=false --allow-unregistered-dialect --split-input-file --verify-diagnostics
// DIFFERS: the messages are others.

func.func @unknown(%x: tensor<4xf32>) {
  // expected-error @+1 {{allow-unknown-ops}}
  "other.use"(%x) : (tensor<4xf32>) -> ()
  return
}

// -----

func.func @new_each_time(%x: tensor<4xf32>, %n: index) -> tensor<4xf32> {
  %y = scf.for %i = %n to %n step %n iter_args(%old = %x) -> tensor<4xf32> {
    %new = tensor.empty() : tensor<4xf32>
    // expected-error @+1 {{allow-return-allocs-from-loops}}
    scf.yield %new : tensor<4xf32>
  }
  return %y : tensor<4xf32>
}
