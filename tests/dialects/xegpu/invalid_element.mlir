// RUN: opt --verify-diagnostics
// DIFFERS: mlir-opt crashes

// expected-error @+1 {{holds integers or floats}}
func.func private @f(!xegpu.tensor_desc<8xindex>)
