// RUN: opt --split-input-file --verify-diagnostics

pdl_interp.func @f(%t: !pdl.type, %r: !pdl.range<value>) {
  // expected-error @+1 {{cannot infer}}
  pdl_interp.create_operation "x.y" -> <inferred>
  pdl_interp.finalize
}

// -----

pdl_interp.func @f(%t: !pdl.type, %r: !pdl.range<value>) {
  // expected-error @+1 {{both infer and list}}
  "pdl_interp.create_operation"(%t) {name = "pdl.result", inferredResultTypes, inputAttributeNames = [], operandSegmentSizes = array<i32: 0, 0, 1>} : (!pdl.type) -> !pdl.operation
  pdl_interp.finalize
}

// -----

pdl_interp.func @f(%t: !pdl.type, %r: !pdl.range<value>) {
  // expected-error @+1 {{cannot put}}
  pdl_interp.create_range %t, %r : !pdl.type, !pdl.range<value>
  pdl_interp.finalize
}

// -----

pdl_interp.func @f(%t: !pdl.type, %r: !pdl.range<value>) {
  // expected-error @+1 {{one block argument}}
  "pdl_interp.foreach"(%r)[^next] ({ pdl_interp.continue }) : (!pdl.range<value>) -> ()
^next:
  pdl_interp.finalize
}

// -----

pdl_interp.func @f(%t: !pdl.type, %r: !pdl.range<value>) {
  // expected-error @+1 {{blocks for them}}
  pdl_interp.switch_type %t to [i1, i8](^next) -> ^next
^next:
  pdl_interp.finalize
}
