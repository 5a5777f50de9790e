// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{as a sort here}}
func.func private @f(!smt.array<[i1 -> !smt.int]>)

// -----

// expected-error @+1 {{as a sort here}}
func.func private @f(!smt.func<(i1) !smt.int>)

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{cannot be a constant}}
  smt.bv.constant #smt.bv<256> : !smt.bv<8>
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{cannot repeat}}
  smt.bv.repeat 0 times %b : !smt.bv<8>
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{a multiple of 8}}
  "smt.bv.repeat"(%b) : (!smt.bv<8>) -> !smt.bv<9>
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{does not have}}
  smt.bv.extract %b from 1 : (!smt.bv<8>) -> !smt.bv<8>
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{two operands}}
  smt.eq %t : !smt.bool
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{the function}}
  "smt.apply_func"(%f, %t) : (!smt.func<(!smt.int) !smt.int>, !smt.bool) -> !smt.int
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{yielded value}}
  smt.check sat {} unknown {} unsat {} -> i32
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{block argument}}
  smt.solver(%i) : (i32) -> () {}
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{despite}}
  smt.forall no_pattern { smt.yield %t : !smt.bool } patterns { smt.yield %t : !smt.bool }
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{names for}}
  smt.forall ["a"] { smt.yield %t : !smt.bool }
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{must yield one}}
  smt.forall { smt.yield }
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{pattern argument}}
  smt.forall { smt.yield %t : !smt.bool } patterns { ^bb0(%n: !smt.int): smt.yield %t : !smt.bool }
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{yield a value}}
  smt.forall { smt.yield %t : !smt.bool } patterns { smt.yield }
  return
}

// -----

func.func @f(%t: !smt.bool, %b: !smt.bv<8>, %i: i32, %f: !smt.func<(!smt.int) !smt.int>) {
  // expected-error @+1 {{in a pattern}}
  smt.forall { smt.yield %t : !smt.bool } patterns { %c = arith.constant 1 smt.yield %t : !smt.bool }
  return
}
