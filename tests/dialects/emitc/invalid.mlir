// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{an array needs a dimension}}
func.func private @f(!emitc.array<i32>)

// -----

// expected-error @+1 {{an array needs static sizes}}
func.func private @f(!emitc.array<?xi32>)

// -----

// expected-error @+1 {{an array cannot hold}}
func.func private @f(!emitc.array<2xi3>)

// -----

// expected-error @+1 {{an lvalue cannot hold}}
func.func private @f(!emitc.lvalue<!emitc.array<2xi32>>)

// -----

// expected-error @+1 {{needs a spelling}}
func.func private @f(!emitc.opaque<"">)

// -----

// expected-error @+1 {{not an opaque type}}
func.func private @f(!emitc.opaque<"int*">)

// -----

// expected-error @+1 {{cannot point to an lvalue}}
func.func private @f(!emitc.ptr<!emitc.lvalue<i32>>)

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot add f32}}
  add %p, %x : (!emitc.ptr<i32>, f32) -> !emitc.ptr<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot subtract a pointer}}
  sub %a, %p : (i32, !emitc.ptr<i32>) -> i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot subtract f32}}
  sub %p, %x : (!emitc.ptr<i32>, f32) -> !emitc.ptr<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{distance of two pointers}}
  sub %p, %p : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> f32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot cast}}
  cast %m : !emitc.array<2xi32> to i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{takes an lvalue}}
  apply "&"(%a) : (i32) -> !emitc.ptr<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{takes a pointer}}
  apply "*"(%a) : (i32) -> i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{not `+`}}
  apply "+"(%a) : (i32) -> i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  %v = dereference %p : !emitc.ptr<i32>
  // expected-error @+1 {{cannot assign f32}}
  assign %x : f32 to %v : !emitc.lvalue<i32>
  return
}

// -----

func.func @f(%a: i32, %v: !emitc.lvalue<i32>) {
  // expected-error @+1 {{block argument}}
  emitc.assign %a : i32 to %v : !emitc.lvalue<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{needs 1 indices}}
  subscript %m[] : (!emitc.array<2xi32>) -> !emitc.lvalue<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot index with}}
  subscript %p[%x] : (!emitc.ptr<i32>, f32) -> !emitc.lvalue<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{must give an lvalue of}}
  subscript %p[%a] : (!emitc.ptr<i32>, i32) -> !emitc.lvalue<f32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{not as a string}}
  "emitc.constant"() {value = "a"} : () -> i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{needs a value of i32}}
  "emitc.variable"() {value = 1} : () -> !emitc.lvalue<i32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{not empty}}
  "emitc.constant"() {value = #emitc.opaque<"">} : () -> i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{not empty}}
  literal "" : i32
  return
}

// -----

// expected-error @+1 {{cannot take an lvalue}}
emitc.func private @f(!emitc.lvalue<i32>)

// -----

// expected-error @+1 {{more than one value}}
emitc.func private @f() -> (i32, i32)

// -----

// expected-error @+1 {{cannot return an array}}
emitc.func private @f() -> !emitc.array<2xi32>

// -----

// expected-error @+1 {{not an emitc.func}}
emitc.declare_func @g

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{not an emitc.func}}
  call @g() : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{its callee}}
  call @f() : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{needs the name}}
  call_opaque ""() : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{array attribute}}
  call_opaque "g"() {args = [[]]} : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{has no operand 0}}
  call_opaque "g"() {args = [0 : index]} : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{template argument}}
  call_opaque "g"() {template_args = ["a"]} : () -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot return an array}}
  call_opaque "g"() : () -> !emitc.array<2xi32>
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{two operations}}
  do { verbatim "" } while { yield }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{emitc.expression of i1}}
  do { verbatim "" } while { %c = literal "c" : i1 yield %c : i1 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{must yield its condition}}
  do { verbatim "" } while { %c = expression %a : (i32) -> i1 { %n = logical_not %a : i32 yield %n : i1 } yield }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{no terminator}}
  do { yield } while { %c = expression %a : (i32) -> i1 { %n = logical_not %a : i32 yield %n : i1 } yield %c : i1 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{one block argument}}
  "emitc.for"(%a, %a, %a) ({ emitc.yield }) : (i32, i32, i32) -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{regions for them}}
  "emitc.switch"(%a) ({ emitc.yield }) {cases = array<i64: 1>} : (i32) -> ()
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{twice}}
  switch %a : i32 case 1 { yield } case 1 { yield } default { yield }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{cannot yield a value}}
  switch %a : i32 default { yield %a : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{yields 1 values}}
  for %i = %a to %a step %a : i32 { yield %a : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{must yield a value}}
  expression : () -> i32 { yield }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{that it computes}}
  expression %a : (i32) -> i32 { yield %a : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{but its result is}}
  expression %a : (i32) -> i32 { %n = logical_not %a : i32 yield %n : i1 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{no C expression}}
  expression : () -> i32 { %n = literal "n" : i32 yield %n : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{needs one result}}
  expression : () -> i32 { %n:2 = call_opaque "g"() : () -> (i32, i32) yield %n#0 : i32 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{unused}}
  expression %a : (i32) -> i1 { %u = logical_not %a : i32 %n = logical_not %a : i32 yield %n : i1 }
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{repeat the side effect}}
  expression : () -> i1 { %g = call_opaque "g"() : () -> i32 %n = logical_or %g, %g : i32, i32 yield %n : i1 }
  return
}

// -----

// expected-error @+1 {{cannot have the type}}
emitc.global @g : i3

// -----

// expected-error @+1 {{cannot start as}}
"emitc.global"() {sym_name = "g", type = i32, initial_value = 1.0} : () -> ()

// -----

// expected-error @+1 {{cannot start as}}
emitc.global @g : i32 = "a"

// -----

// expected-error @+1 {{both static and extern}}
emitc.global extern static @g : i32

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{not an emitc.global}}
  get_global @f : !emitc.lvalue<i32>
  return
}

// -----

emitc.global @g : f32
// expected-error @+1 {{for a global of}}
emitc.get_global @g : !emitc.lvalue<i32>

// -----

// expected-error @+1 {{cannot have the type}}
emitc.class @C { emitc.field @x : i3 }

// -----

// expected-error @+1 {{needs a name}}
emitc.class @C { "emitc.field"() {sym_name = "", type = i32} : () -> () }

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{inside an emitc.class}}
  get_field @x : i32
  return
}

// -----

// expected-error @+1 {{not an emitc.field}}
emitc.class @C { emitc.get_field @x : i32 }

// -----

// expected-error @+1 {{for a field of}}
emitc.class @C { emitc.field @x : f32 emitc.get_field @x : i32 }

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{after}}
  verbatim "{a}" args %a : i32
  return
}

// -----

emitc.func @f(%a: i32, %x: f32, %p: !emitc.ptr<i32>, %m: !emitc.array<2xi32>) {
  // expected-error @+1 {{placeholders}}
  verbatim "a" args %a : i32
  return
}
