// RUN: opt --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{names @missing, which is not a func.func}}
  call @missing() : () -> ()
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{has 0 arguments, but the callee calls for 1}}
  call @f() : () -> ()
  return
}

// -----

func.func @f(%a: i8, %b: i16) {
  // expected-error @+1 {{has i16 as argument 0, but the callee calls for i8}}
  call @f(%b, %a) : (i16, i8) -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 1 results, but the callee calls for 0}}
  %0 = call @f() : () -> i8
  return
}

// -----

func.func private @g() -> i8
func.func @f() {
  // expected-error @+1 {{has i16 as result 0, but the callee calls for i8}}
  %0 = call @g() : () -> i16
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{names @missing, which is not a func.func}}
  %0 = constant @missing : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{gives (i8) -> (), but @f is () -> ()}}
  %0 = constant @f : (i8) -> ()
  return
}

// -----

func.func @f(%g: (i8) -> (), %a: i16) {
  // expected-error @+1 {{has i16 as argument 0, but the callee calls for i8}}
  "func.call_indirect"(%g, %a) : ((i8) -> (), i16) -> ()
  return
}

// -----

func.func @f(%g: () -> i8) {
  // expected-error @+1 {{has i16 as result 0, but the callee calls for i8}}
  %0 = "func.call_indirect"(%g) : (() -> i8) -> i16
  return
}

// -----

func.func @f() -> i8 {
  // expected-error @+1 {{has 0 operands, but the function's type calls for 1}}
  return
}

// -----

func.func @f(%a: i16) -> i8 {
  // expected-error @+1 {{has i16 as operand 0, but the function's type calls for i8}}
  return %a : i16
}

// -----

// expected-error @+1 {{has no body, so it cannot be public}}
func.func @public_declaration()

// -----

// expected-error @+1 {{needs a dialect's prefix on "bare", in `arg_attrs`}}
func.func private @f(i8 {bare})

// -----

// expected-error @+1 {{needs a dialect's prefix on "bare", in `res_attrs`}}
func.func private @f() -> (i8 {bare})

// -----

// expected-error @+1 {{a function's body cannot be empty: leave out the braces to declare it}}
func.func private @f() {}

// -----

// expected-error @+1 {{either every argument has a name, or none has}}
func.func private @f(%a: i8, i8)

// -----

// expected-error @+1 {{either every argument has a name, or none has}}
func.func private @f(i8, %a: i8)

// -----

// expected-error @+1 {{`sym_name` belongs in the function's signature}}
func.func private @f() attributes {sym_name = "g"}

// -----

// expected-error @+1 {{expected a type, found `...`}}
func.func private @f(i8, ...)

// -----

// expected-error @+1 {{expected `)`, found `loc`}}
func.func private @f() -> (i8 loc("x"))

// -----

// expected-error @+1 {{has 0 block arguments, but its type calls for 1}}
func.func @f(i8) {
return
}

// -----

// expected-error @+1 {{needs 1 entries in `arg_attrs`, but has 0}}
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = (i8) -> (), arg_attrs = []}> ({}) : () -> ()

// -----

// expected-error @+1 {{needs 0 entries in `res_attrs`, but has 1}}
"func.func"() <{sym_name = "f", sym_visibility = "private", function_type = () -> (), res_attrs = [{}]}> ({}) : () -> ()

// -----

// expected-error @+1 {{has 0 block arguments, but its type calls for 1}}
"func.func"() <{sym_name = "f", function_type = (i8) -> ()}> ({
  func.return
}) : () -> ()

// -----

// expected-error @+1 {{has i16 as block argument 0, but its type calls for i8}}
"func.func"() <{sym_name = "f", function_type = (i8) -> ()}> ({
^entry(%a: i16):
  func.return
}) : () -> ()
