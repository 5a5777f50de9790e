// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{an aggregate cannot hold !llvm.void}}
func.func private @f(!llvm.array<1 x void>)

// -----

// expected-error @+1 {{an aggregate cannot hold !llvm.label}}
func.func private @f(!llvm.struct<(label)>)

// -----

// expected-error @+1 {{a function cannot return !llvm.label}}
func.func private @f(!llvm.func<label ()>)

// -----

// expected-error @+1 {{a function cannot take !llvm.void}}
func.func private @f(!llvm.func<void (void)>)

// -----

// expected-error @+1 {{a structure's name stands alone exactly when it is inside itself}}
func.func private @f(!llvm.struct<"a">)

// -----

// expected-error @+1 {{a structure's name stands alone exactly when it is inside itself}}
func.func private @f(!llvm.struct<"a", (struct<"a", ()>)>)

// -----

// expected-error @+1 {{this structure is already defined differently}}
func.func private @f(!llvm.struct<"a", ()>, !llvm.struct<"a", opaque>)

// -----

// expected-error @+1 {{needs `llvm.data_layout` to be a string}}
module attributes {llvm.data_layout = 1} {}

// -----

// expected-error @+1 {{has `i32:7` in its data layout, which LLVM does not understand}}
module attributes {llvm.data_layout = "e-i32:7"} {}

// -----

// expected-error @+1 {{a scope's id is a string or distinct}}
module attributes {llvm.x = #llvm.alias_scope<id = 1, domain = <id = "d">>} {}

// -----

// expected-error @+1 {{`sse` is not one feature with a `+` or a `-`}}
module attributes {llvm.x = #llvm.target_features<["sse"]>} {}

// -----

// expected-error @+1 {{the flag `a` takes an integer or a string}}
module attributes {llvm.x = #llvm.mlir.module_flag<error, "a", []>} {}

// -----

// expected-error @+1 {{`scope` must be a debug scope, not #llvm.di_null_type}}
module attributes {llvm.x = #llvm.di_label<scope = #llvm.di_null_type>} {}

// -----

// expected-error @+1 {{needs three or four i64 numbers for !llvm.ptr}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{prefers a lower alignment for !llvm.ptr than it requires}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<[64, 64, 32]> : vector<3xi64>>} {}

// -----

// expected-error @+1 {{can only lay out all structures alike, as !llvm.struct<()>}}
module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.struct<(i8)> = dense<64> : vector<2xi64>>} {}
