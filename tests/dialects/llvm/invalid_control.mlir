// RUN: opt --split-input-file --verify-diagnostics

llvm.func @test() {
  // expected-error @+1 {{names @missing, which is not an llvm.func or llvm.mlir.ifunc}}
  llvm.call @missing() : () -> ()
  llvm.return
}

// -----

llvm.func @g(i32)
llvm.func @test(%f: f32) {
  // expected-error @+1 {{has f32 as argument 0, but !llvm.func<void (i32)> calls for i32}}
  llvm.call @g(%f) : (f32) -> ()
  llvm.return
}

// -----

llvm.func @g()
llvm.func @test() {
  // expected-error @+1 {{has 1 results, but !llvm.func<void ()> calls for 0}}
  llvm.call @g() : () -> i32
  llvm.return
}

// -----

llvm.func @g(...)
llvm.func @test() {
  // expected-error @+1 {{needs `vararg(..)` to call @g}}
  llvm.call @g() : () -> ()
  llvm.return
}

// -----

llvm.func @test(%n: i32) {
  // expected-error @+1 {{needs a function's name or a pointer to call}}
  llvm.call %n() : i32, () -> ()
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{gives one value or nothing}}
  llvm.call %p() : !llvm.ptr, () -> (i32, i32)
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{needs the type in `vararg` to end in `...`}}
  llvm.call %p() vararg(!llvm.func<void ()>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{has 0 arguments, but !llvm.func<void (i32, ...)> calls for 1}}
  llvm.call %p() vararg(!llvm.func<void (i32, ...)>) : !llvm.ptr, () -> ()
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs a name that starts with `llvm.`}}
  llvm.call_intrinsic "sqrt"() : () -> ()
  llvm.return
}

// -----

llvm.func @test(%c: i1, %n: i32) {
  // expected-error @+1 {{needs `op_bundle_sizes` to add up to the number of `op_bundle_operands`}}
  "llvm.intr.assume"(%c, %n) <{op_bundle_sizes = array<i32: 2>, op_bundle_tags = ["a"]}> : (i1, i32) -> ()
  llvm.return
}

// -----

llvm.func @test(%c: i1, %n: i32) {
  // expected-error @+1 {{needs a string as the tag of each of its 1 bundles}}
  "llvm.intr.assume"(%c, %n) <{op_bundle_sizes = array<i32: 1>}> : (i1, i32) -> ()
  llvm.return
}

// -----

llvm.func @test(%c: i1) {
  // expected-error @+1 {{has 1 weights for 2 successors}}
  llvm.cond_br %c weights([1]), ^next, ^next
^next:
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{must unwind to an llvm.landingpad}}
  llvm.invoke %p() to ^next unwind ^next : !llvm.ptr, () -> ()
^next:
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{needs its function to have a `personality`}}
  llvm.landingpad cleanup : i32
  llvm.return
}

// -----

llvm.func @test(%n: i32) {
  // expected-error @+1 {{needs a value and a list of operands for each case}}
  "llvm.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 0>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  llvm.return
}

// -----

llvm.func @test(%n: i32) {
  // expected-error @+1 {{needs cases of type i32}}
  "llvm.switch"(%n)[^next, ^next] <{case_operand_segments = array<i32: 0>, case_values = dense<1> : vector<1xi8>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()
^next:
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) {
  // expected-error @+1 {{needs `indbr_operand_segments` to add up to the number of `succ_operands`}}
  "llvm.indirectbr"(%p)[^next] <{indbr_operand_segments = array<i32: 1>}> : (!llvm.ptr) -> ()
^next:
  llvm.return
}

// -----

llvm.func @test() {
  llvm.blocktag <id = 1>
  // expected-error @+1 {{repeats the tag 1 within one function}}
  llvm.blocktag <id = 1>
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{names the tag 1, which @test lacks}}
  llvm.blockaddress <function = @test, tag = <id = 1>> : !llvm.ptr
  llvm.return
}

// -----

llvm.func @g() -> i32 {
  // expected-error @+1 {{has 0 operands, but the function's type calls for 1}}
  llvm.return
}

// -----

llvm.func @test() attributes {personality = @test} {
  // expected-error @+1 {{needs a clause or `cleanup`}}
  llvm.landingpad : i32
  llvm.return
}

// -----

llvm.func @test(%p: !llvm.ptr) attributes {personality = @test} {
  // expected-error @+1 {{can only catch a global's address or null}}
  llvm.landingpad (catch %p : !llvm.ptr) : i32
  llvm.return
}

// -----

// expected-error @+1 {{needs all its exceptions to have one type}}
llvm.func @test() attributes {personality = @test} {
  llvm.landingpad cleanup : i32
  llvm.landingpad cleanup : i64
  llvm.return
}
