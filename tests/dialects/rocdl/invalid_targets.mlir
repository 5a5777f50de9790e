// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt has these rules, but does not apply them to what it parses.

// expected-error @+1 {{a level from 0 to 3}}
gpu.module @m [#rocdl.target<O = 4>] {}

// -----

// expected-error @+1 {{not empty}}
gpu.module @m [#rocdl.target<triple = "">] {}

// -----

// expected-error @+1 {{not empty}}
gpu.module @m [#rocdl.target<chip = "">] {}

// -----

// expected-error @+1 {{an array of strings}}
gpu.module @m [#rocdl.target<link = [1]>] {}

// -----

// expected-error @+1 {{"400", "500" or "600"}}
gpu.module @m [#rocdl.target<abi = "300">] {}
