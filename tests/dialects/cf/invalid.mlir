// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%x: f32) {
  // expected-error @+1 {{needs an integer to switch on, not f32}}
  cf.switch %x : f32, [default: ^next]
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{passes 1 values to successor 0, which takes 0}}
  cf.br ^next(%n : i8)
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{passes i8 to successor 0, which takes i16}}
  cf.br ^next(%n : i8)
^next(%wide: i16):
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 weights for 2 successors}}
  cf.cond_br %c weights([1]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{needs a weight that is not zero}}
  cf.cond_br %c weights([0, 0]), ^next, ^next
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{passes 1 values to successor 1, which takes 0}}
  cf.switch %n : i8, [default: ^next, 1: ^next(%n : i8)]
^next:
  return
}

// -----

func.func @f(%n: i128) {
  // expected-error @+1 {{the integer does not fit in 64 signed bits}}
  cf.switch %n : i128, [default: ^next, -1: ^next, 18446744073709551615: ^next]
^next:
  return
}

// -----

func.func @f(%n: i64) {
  // expected-error @+1 {{expected `:`, found `)`}}
  cf.switch %n : i64, [default: ^next, -1: ^next, 3: ^next()]
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{compares i8 with cases of type i16}}
  "cf.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi16>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{has 2 case values for 1 blocks}}
  "cf.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<2xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}

// -----

func.func @f(%n: i8) {
  // expected-error @+1 {{has 0 case operands, but `case_operand_segments` adds up to 1}}
  "cf.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 1>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i8) -> ()
^next:
  return
}
