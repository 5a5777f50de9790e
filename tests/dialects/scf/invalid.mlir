// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 results, but 0 initial values}}
  %0 = "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%i: index):
    scf.reduce(%i : index) {
    ^pick(%x: index, %y: index):
      scf.reduce.return %x : index
    }
  }) : (index, index, index) -> index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs region 1 to end in 'scf.yield'}}
  scf.index_switch %n
  case 1 {
    ub.unreachable
  }
  default {
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 forwarded values, but the second region calls for 0}}
  %0 = scf.while : () -> i1 {
    scf.condition(%c) %c : i1
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 initial values, but the first region calls for 0}}
  "scf.while"(%c) ({
    scf.condition(%c)
  }, {
    scf.yield
  }) : (i1) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{carries 0 values, but has 1 results}}
  %0 = "scf.for"(%n, %n, %n) ({
  ^body(%i: index):
    scf.yield
  }) : (index, index, index) -> i8
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has i8 as counter 0, but the type of its bounds calls for index}}
  "scf.for"(%n, %n, %n) ({
  ^body(%i: i8):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 1 block arguments, but has 2}}
  "scf.for"(%n, %n, %n) ({
  ^body(%i: index, %j: index):
    scf.yield
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has i8 as carried argument 0, but the initial value calls for index}}
  %0 = "scf.for"(%n, %n, %n, %n) ({
  ^body(%i: index, %j: i8):
    scf.yield %i : index
  }) : (index, index, index, index) -> index
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has i8 as result 0, but the initial value calls for index}}
  %0 = "scf.for"(%n, %n, %n, %n) ({
  ^body(%i: index, %j: index):
    scf.yield %i : index
  }) : (index, index, index, index) -> i8
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 yielded values, but its type calls for 0}}
  scf.for %i = %n to %n step %n {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index, %b: i8) {
  // expected-error @+1 {{has i8 as yielded value 0, but its type calls for index}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n) -> index {
    scf.yield %b : i8
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{carries 2 values, but has 1 results}}
  %0 = scf.for %i = %n to %n step %n iter_args(%a = %n, %b = %n) -> index {
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has results, so it needs an `else` region}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has i1 as yielded value 0, but its type calls for i8}}
  %0 = scf.if %c -> i8 {
    scf.yield %c : i1
  } else {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 0 yielded values, but its type calls for 1}}
  %0 = scf.if %c -> i1 {
    scf.yield %c : i1
  } else {
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 yielded values, but its type calls for 0}}
  scf.if %c {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one block}}
  scf.execute_region {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{cannot give its region any arguments}}
  scf.execute_region {
  ^entry(%a: i8):
    scf.yield
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 0 yielded values, but its type calls for 1}}
  %0 = scf.execute_region -> i8 {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{needs region 0 to end in 'scf.condition'}}
  scf.while : () -> () {
    scf.yield
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{needs region 1 to end in 'scf.yield'}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.condition(%c)
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 forwarded values, but its type calls for 0}}
  scf.while : () -> () {
    scf.condition(%c) %c : i1
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 forwarded values, but its type calls for 0}}
  scf.while : () -> () {
    scf.condition(%c) %c : i1
  } do {
  ^body(%a: i1):
    scf.yield
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{has 1 yielded values, but the first region calls for 0}}
  scf.while : () -> () {
    scf.condition(%c)
  } do {
    scf.yield %c : i1
  }
  return
}

// -----

func.func @f(%c: i1) {
  // expected-error @+1 {{expected types for 1 initial values}}
  scf.while (%a = %c) : () -> () {
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has the case 1 twice}}
  scf.index_switch %n
  case 1 {
    scf.yield
  }
  case 1 {
    scf.yield
  }
  default {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 0 yielded values, but its type calls for 1}}
  %0 = scf.index_switch %n -> i8
  default {
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has index as yielded value 0, but its type calls for i8}}
  %0 = scf.index_switch %n -> i8
  default {
    scf.yield %n : index
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 case values for 0 regions}}
  "scf.index_switch"(%n) <{cases = array<i64: 1>}> ({
    scf.yield
  }) : (index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs exactly one block in region `case_regions`}}
  scf.index_switch %n
  case 1 {
  }
  default {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one dimension}}
  scf.parallel () = () to () step () {
  }
  return
}

// -----

func.func @f() {
  %zero = arith.constant 0 : index
  // expected-error @+1 {{needs positive steps, not 0}}
  scf.parallel (%i) = (%zero) to (%zero) step (%zero) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{expected 1 values, one a counter}}
  scf.parallel (%i) = (%n, %n) to (%n) step (%n) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 1 block arguments, but has 0}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has i8 as counter 0, but the type of its bounds calls for index}}
  "scf.parallel"(%n, %n, %n) <{operandSegmentSizes = array<i32: 1, 1, 1, 0>}> ({
  ^body(%i: i8):
    scf.reduce
  }) : (index, index, index) -> ()
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 results, but 0 reductions}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 0 results, but 1 initial values}}
  scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) {
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{has 1 results, but 0 initial values}}
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) -> index {
  }
  return
}

// -----

func.func @f(%n: index, %b: i8) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%b) -> i8 {
    // expected-error @+1 {{has index as operand 0, but the loop's type calls for i8}}
    scf.reduce(%n : index) {
    ^pick(%x: index, %y: index):
      scf.reduce.return %x : index
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{has 1 block arguments, but a reduction of its operand calls for 2}}
    scf.reduce(%n : index) {
    ^pick(%x: index):
      scf.reduce.return %x : index
    }
  }
  return
}

// -----

func.func @f(%n: index, %b: i8) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    scf.reduce(%n : index) {
    ^pick(%x: index, %y: index):
      // expected-error @+1 {{gives i8 in a reduction of index}}
      scf.reduce.return %b : i8
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  %0 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%n) -> index {
    // expected-error @+1 {{needs region 0 to end in 'scf.reduce.return'}}
    scf.reduce(%n : index) {
    ^pick(%x: index, %y: index):
      ub.unreachable
    }
  }
  return
}

// -----

func.func @f(%n: index) {
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    // expected-error @+1 {{has 1 operands, but 0 regions}}
    scf.reduce(%n : index)
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs region 0 to end in 'scf.reduce'}}
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    scf.yield
  }
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 2 upper bounds, but has 1}}
  scf.forall (%i, %j) in (%n) {
  }
  return
}

// -----

func.func @f(%t: tensor<4xi8>) {
  // expected-error @+1 {{there are 1 operands here, but 0 types for them}}
  scf.forall (%i) in (4) shared_outs(%o = %t) {
  }
  return
}

// -----

func.func @f(%t: tensor<4xi8>) {
  // expected-error @+1 {{has 1 results, but 2 are named}}
  %a, %b = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi8> {
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs `mapping` to be an array of device mappings, not [1]}}
  scf.forall (%i) in (4) {
  } {mapping = [1]}
  return
}

// -----

func.func @f() {
  scf.forall (%i) in (4) {
    // expected-error @+1 {{holds 'arith.constant', which is not a parallel update}}
    scf.forall.in_parallel {
      %0 = arith.constant 1 : i8
    }
  }
  return
}

// -----

func.func @f(%t: tensor<4xi8>) {
  %0 = scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xi8> {
  scf.forall.in_parallel {
  // expected-error @+1 {{may update only a shared output}}
  tensor.parallel_insert_slice %t into %t[0][4][1] : tensor<4xi8> into tensor<4xi8>
  }
  }
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 block arguments, but has 0}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has i8 as counter 0, but the type of its bounds calls for index}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
  ^body(%i: i8):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 steps, but has 0}}
  "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64>}> ({
  ^body(%i: index):
    scf.forall.in_parallel {}
  }) : () -> ()
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 1 results, but `shared_outs` calls for 0}}
  %0 = "scf.forall"() <{operandSegmentSizes = array<i32: 0, 0, 0, 0>, staticLowerBound = array<i64: 0>, staticUpperBound = array<i64: 4>, staticStep = array<i64: 1>}> ({
  ^body(%i: index):
    scf.forall.in_parallel {}
  }) : () -> i8
  return
}
