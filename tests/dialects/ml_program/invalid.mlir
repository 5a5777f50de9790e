// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{is immutable, so it needs a value}}
ml_program.global private @g : i32

// -----

// expected-error @+1 {{expected `public`, `private` or `nested`, found `@g`}}
ml_program.global @g(1) : i64

// -----

func.func @test() {
  // expected-error @+1 {{names @g, which is not an ml_program.global}}
  ml_program.global_load @g : i32
  return
}

// -----

ml_program.global private mutable @g : i32
func.func @test() {
  // expected-error @+1 {{cannot load f32 from a global of i32}}
  ml_program.global_load @g : f32
  return
}

// -----

ml_program.global private mutable @g : i32
func.func @test() {
  // expected-error @+1 {{cannot take a mutable global as constant}}
  ml_program.global_load_const @g : i32
  return
}

// -----

ml_program.global private mutable @g : i32
func.func @test(%f: f32) {
  // expected-error @+1 {{cannot store f32 in a global of i32}}
  ml_program.global_store @g = %f : f32
  return
}

// -----

ml_program.global private @g(1.0) : f32
func.func @test(%f: f32) {
  // expected-error @+1 {{cannot change an immutable global}}
  ml_program.global_store @g = %f : f32
  return
}

// -----

ml_program.func @f() -> i32 {
  // expected-error @+1 {{has 0 operands, but the function's type calls for 1}}
  ml_program.return
}

// -----

ml_program.subgraph @f(%x: f32) -> i32 {
  // expected-error @+1 {{has f32 as operand 0, but the function's type calls for i32}}
  ml_program.output %x : f32
}
