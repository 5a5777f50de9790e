// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{is no llvm.func}}
func.func private @f() attributes {rocdl.kernel}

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
