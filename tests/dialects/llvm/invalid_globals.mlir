// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{cannot have the type !llvm.void}}
llvm.mlir.global @g() : !llvm.void

// -----

// expected-error @+1 {{needs a type, unless its value is a string}}
llvm.mlir.global @g(1)

// -----

// expected-error @+1 {{needs !llvm.array<1 x i8> for its string, not i8}}
llvm.mlir.global @g("a") : i8

// -----

// expected-error @+1 {{can hold a target's own type only if that has a zero, and with no value}}
llvm.mlir.global @g() : !llvm.target<"other">

// -----

// expected-error @+1 {{is `common`, so its value must be zero}}
llvm.mlir.global common @g(1) : i64

// -----

// expected-error @+1 {{is `appending`, so it must be an array}}
llvm.mlir.global appending @g() : i64

// -----

// expected-error @+1 {{needs an alignment that is a power of two}}
llvm.mlir.global @g() {alignment = 3} : i64

// -----

// expected-error @+1 {{names @c::@s, which is not an llvm.comdat_selector}}
llvm.mlir.global @g() comdat(@c::@s) : i64

// -----

// expected-error @+1 {{needs its initializer to return i64}}
llvm.mlir.global @g() : i64 {
  llvm.return
}

// -----

// expected-error @+1 {{cannot have both a value and an initializer}}
llvm.mlir.global @g(1) : i64 {
  %0 = llvm.mlir.zero : i64
  llvm.return %0 : i64
}

// -----

llvm.mlir.global @g() : i64 {
  // expected-error @+1 {{has side effects, so it cannot stand in an initializer}}
  llvm.intr.trap
  %0 = llvm.mlir.zero : i64
  llvm.return %0 : i64
}

// -----

// expected-error @+1 {{cannot be `common`}}
llvm.mlir.alias common @a : i64 {
  %0 = llvm.mlir.zero : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}

// -----

// expected-error @+1 {{needs its initializer to return a pointer}}
llvm.mlir.alias @a : i64 {
  %0 = llvm.mlir.zero : i64
  llvm.return %0 : i64
}

// -----

llvm.comdat @c {
  // expected-error @+1 {{cannot stand in an llvm.comdat, which holds only selectors}}
  llvm.func @g()
}

// -----

llvm.func @test() {
  // expected-error @+1 {{must stand directly in a module}}
  llvm.linker_options ["-lm"]
  llvm.return
}

// -----

llvm.func @test() {
  // expected-error @+1 {{names @missing, which is not a global, alias or function of the llvm dialect}}
  llvm.mlir.addressof @missing : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i64
llvm.func @test() {
  // expected-error @+1 {{needs a pointer into the address space of @g}}
  llvm.mlir.addressof @g : !llvm.ptr<1>
  llvm.return
}

// -----

llvm.mlir.global @g() : i64
llvm.func @test() {
  // expected-error @+1 {{names @g, which is not an llvm.func or an alias}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.func extern_weak @g()
llvm.func @test() {
  // expected-error @+1 {{names @g, which is `extern_weak`}}
  llvm.dso_local_equivalent @g : !llvm.ptr
  llvm.return
}

// -----

llvm.mlir.global @g() : i64
llvm.mlir.alias @a : i64 {
  %0 = llvm.mlir.addressof @g : !llvm.ptr
  llvm.return %0 : !llvm.ptr
}
llvm.func @test() {
  // expected-error @+1 {{names @a, which is not an alias of a function}}
  llvm.dso_local_equivalent @a : !llvm.ptr
  llvm.return
}

// -----

llvm.func @g()
// expected-error @+1 {{names @g, which is not an llvm.func with a body}}
llvm.mlir.global_ctors ctors = [@g], priorities = [0 : i32], data = [#llvm.zero]

// -----

// expected-error @+1 {{needs a priority and data for each function}}
llvm.mlir.global_ctors ctors = [], priorities = [0 : i32], data = []

// -----

// expected-error @+1 {{needs each entry of `data` to be a symbol or #llvm.zero}}
llvm.mlir.global_dtors dtors = [@test], priorities = [0 : i32], data = [1]
llvm.func @test() {
  llvm.intr.trap
  llvm.return
}

// -----

// expected-error @+1 {{cannot be `common`}}
llvm.mlir.ifunc common @i : !llvm.func<void ()>, !llvm.ptr @test
llvm.func @test() {
  llvm.intr.trap
  llvm.return
}

// -----

// expected-error @+1 {{needs a resolver that returns a pointer}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @test
llvm.func @test() {
  llvm.intr.trap
  llvm.return
}

// -----

// expected-error @+1 {{needs !llvm.ptr as its resolver's type}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr<1> @r
llvm.func @r(%x: !llvm.ptr) -> !llvm.ptr {
  llvm.return %x : !llvm.ptr
}

// -----

// expected-error @+1 {{needs a resolver that is defined here}}
llvm.mlir.ifunc @i : !llvm.func<void ()>, !llvm.ptr @r
llvm.func available_externally @r(%x: !llvm.ptr) -> !llvm.ptr {
  llvm.return %x : !llvm.ptr
}

// -----

// expected-error @+1 {{an llvm.func has only types that LLVM has, and at most one result}}
llvm.func @g(index)

// -----

// expected-error @+1 {{cannot be `common`}}
llvm.func common @g()

// -----

// expected-error @+1 {{has no body, so it cannot be `internal`}}
llvm.func internal @g()

// -----

// expected-error @+1 {{cannot be both `no_inline` and `always_inline`}}
llvm.func @g() attributes {no_inline, always_inline} {
  llvm.return
}

// -----

// expected-error @+1 {{is `optimize_none`, so it must be `no_inline`}}
llvm.func @g() attributes {optimize_none} {
  llvm.return
}

// -----

// expected-error @+1 {{can only take types that LLVM has}}
"llvm.func"() <{function_type = !llvm.func<void (index)>, sym_name = "g"}> ({
^bb0(%x: index):
  llvm.return
}) : () -> ()

// -----

// expected-error @+1 {{has 0 block arguments, but its type calls for 1}}
"llvm.func"() <{function_type = !llvm.func<void (i32)>, sym_name = "g"}> ({
  llvm.return
}) : () -> ()

// -----

// expected-error @+1 {{cannot put `llvm.noalias` on i32}}
llvm.func @g(i32 {llvm.noalias})

// -----

// expected-error @+1 {{needs `llvm.byval` to be a type}}
llvm.func @g(!llvm.ptr {llvm.byval})

// -----

// expected-error @+1 {{cannot put `llvm.zeroext` on f32}}
func.func private @g(f32 {llvm.zeroext})

// -----

// expected-error @+1 {{cannot put `llvm.nocapture` on a result}}
llvm.func @g() -> (!llvm.ptr {llvm.nocapture})
