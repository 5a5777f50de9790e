// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect
func.func @use_before_definition() {
  // expected-error @+1 {{is not defined on every path}}
  "a.use"(%late) : (i32) -> ()
  %late = "a.make"() : () -> i32
  return
}
// -----
func.func @one_arm_only(%flag: i1) {
  cf.cond_br %flag, ^left, ^join
^left:
  %value = "a.make"() : () -> i32
  cf.br ^join
^join:
  // expected-error @+1 {{is not defined on every path}}
  "a.use"(%value) : (i32) -> ()
  return
}
// -----
%outside = "a.make"() : () -> i32
func.func @isolated() {
  // expected-error @+1 {{within the isolated 'func.func'}}
  "a.use"(%outside) : (i32) -> ()
  return
}
// -----
func.func private @twice()
// expected-error @+1 {{a second time}}
func.func private @twice()
// -----
func.func @no_terminator() {
  // expected-error @+1 {{is not a terminator}}
  %zero = arith.constant 0 : i32
}
// -----
func.func @missing_block() {
  // expected-error @+1 {{is not a block of this region}}
  cf.br ^nowhere
}
// -----
// expected-error @+1 {{has 1 results, but 2 are named}}
%a, %b = "a.make"() : () -> i32
// -----
// expected-error @+1 {{takes 2 operands, not 0}}
"arith.addi"() : () -> i32
