// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{a range cannot hold}}
func.func private @f(!pdl.range<range<value>>)

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{needs a use}}
  %v = operand
  rewrite %o with "r"
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{needs a use}}
  %t = type
  rewrite %o with "r"
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  %t = type
  // expected-error @+1 {{not both}}
  %a = attribute : %t = 1
  rewrite %o with "r"
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{needs an argument}}
  "pdl.apply_native_constraint"() {name = "c"} : () -> ()
  rewrite %o with "r"
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{cannot give an operation}}
  %r = apply_native_constraint "c"(%o : !pdl.operation) : !pdl.operation
  rewrite %o with "r"
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{1 names for 0}}
  %n = "pdl.operation"() {attributeValueNames = ["a"], operandSegmentSizes = array<i32: 0, 0, 0>} : () -> !pdl.operation
  rewrite %o with "r"
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{gives a range}}
  %r = "pdl.results"(%o) : (!pdl.operation) -> !pdl.value
  rewrite %o with "r"
}

// -----

// expected-error @+1 {{must end in}}
pdl.pattern : benefit(1) { llvm.unreachable }

// -----

// expected-error @+1 {{cannot hold}}
pdl.pattern : benefit(1) {
  %c = arith.constant 1 : i32
  rewrite with "r"
}

// -----

// expected-error @+1 {{needs a pdl.operation}}
pdl.pattern : benefit(1) { rewrite with "r" }

// -----

// expected-error @+1 {{not connected}}
pdl.pattern : benefit(1) {
  %a = operation
  %b = operation
  rewrite %a with "r"(%b : !pdl.operation)
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{either a body}}
  rewrite %o
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  // expected-error @+1 {{no arguments}}
  "pdl.rewrite"(%o) ({ pdl.erase %o }) {operandSegmentSizes = array<i32: 0, 1>} : (!pdl.operation) -> ()
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    // expected-error @+1 {{needs a value}}
    %a = attribute
  }
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    // expected-error @+1 {{argument or a result}}
    apply_native_rewrite "r"
  }
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    // expected-error @+1 {{needs a name}}
    %n = operation
  }
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    // expected-error @+1 {{cannot infer}}
    %n = operation "pdl.range"
  }
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    %t = type
    // expected-error @+1 {{nothing determines}}
    %n = operation "pdl.range" -> (%t : !pdl.type)
  }
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    %t = type : i1
    %v = result 0 of %o
    // expected-error @+1 {{cannot put}}
    %r = range %t, %v : !pdl.type, !pdl.value
  }
}

// -----

pdl.pattern : benefit(1) {
  %o = operation "x.y"
  rewrite %o {
    %v = result 0 of %o
    // expected-error @+1 {{not both}}
    replace %o with (%v : !pdl.value) %o
  }
}
