// RUN: opt --split-input-file --verify-diagnostics
// DIFFERS: mlir-opt 22 does not register this dialect

func.func @f(%v0: vector<[4]xf32>, %v1: i32) {
  // expected-error @+1 {{needs `opcode` to be an `i32` or an `i64`}}
  %r = "vcix.v.iv"(%v0, %v1) {opcode = 3 : i8, imm = 5 : i32} : (vector<[4]xf32>, i32) -> (vector<[4]xf32>)
  return
}

// -----

func.func @f(%v0: vector<[4]xf32>, %v1: f32, %v2: i16) {
  // expected-error @+1 {{needs operand `vl` to be i32 or i64}}
  %r = "vcix.v.sv"(%v0, %v1, %v2) {opcode = 1 : i64} : (vector<[4]xf32>, f32, i16) -> (vector<[4]xf32>)
  return
}
