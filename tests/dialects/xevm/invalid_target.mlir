// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt does not verify a target that it reads from text

// expected-error @+1 {{the optimization level is from 0 to 3}}
gpu.module @kernels [#xevm.target<O = 4>] {}

// -----

// expected-error @+1 {{needs a triple and a chip}}
gpu.module @kernels [#xevm.target<chip = "">] {}

// -----

// expected-error @+1 {{a file to link needs a name}}
gpu.module @kernels [#xevm.target<linkFiles = [""]>] {}
