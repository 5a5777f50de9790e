// RUN: opt --one-shot-bufferize=must-infer-memory-space --split-input-file --verify-diagnostics

func.func @unknown() -> tensor<4xf32> {
  // expected-error @+1 {{memory space}}
  %new = bufferization.alloc_tensor() : tensor<4xf32>
  return %new : tensor<4xf32>
}

// -----

func.func @known() -> tensor<4xf32> {
  %new = bufferization.alloc_tensor() {memory_space = 1} : tensor<4xf32>
  %copy = bufferization.alloc_tensor() copy(%new) : tensor<4xf32>
  return %copy : tensor<4xf32>
}
