// RUN: opt --split-input-file --verify-diagnostics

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

// expected-error @+1 {{is no llvm.func}}
func.func private @f() attributes {rocdl.kernel}

// -----

// expected-error @+1 {{"400", "500" or "600"}}
gpu.module @m [#rocdl.target<abi = "300">] {}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{a structure of two i32s}}
  %0 = rocdl.permlane16.swap %a, %a, true, true : (i32, i32) -> <(i32, f32)>
  return
}

// -----

func.func @f(%a: i32, %d: vector<4xi32>) {
  // expected-error @+1 {{operand}}
  %0 = rocdl.raw.buffer.load %d, %a, %a : f32
  return
}
