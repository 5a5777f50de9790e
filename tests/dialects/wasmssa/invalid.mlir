// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{' in its initializer}}
wasmssa.global @g i32 : {
  %0 = wasmssa.const 1 : i32
  %1 = wasmssa.clz %0 : i32
  wasmssa.return %1 : i32
}

// -----

wasmssa.import_global "base" from "host" as @base : i32
wasmssa.import_global "count" from "host" as @count mutable : i64
wasmssa.global exported @top i32 mutable : {
  // expected-error @+1 {{to be an imported global that is not mutable}}
  %0 = wasmssa.global_get @top : i32
  wasmssa.return %0 : i32
}

// -----

func.func @f(%i: i32) {
  // expected-error @+1 {{takes 8, 16 or 32 bits, not}}
  %0 = wasmssa.extend 1 low bits from %i : i32
  return
}

// -----

%0 = wasmssa.const 1 : i32
// expected-error @+1 {{must take fewer bits than}}
%1 = wasmssa.extend 32 low bits from %0 : i32

// -----

func.func @f(%i: f32) {
  // expected-error @+1 {{cannot read}}
  %0 = wasmssa.reinterpret %i : f32 as f32
  return
}
