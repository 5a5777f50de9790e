// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{a key cannot be empty}}
module attributes {dlti.map = #dlti.map<"" = 1>} {}

// -----

// expected-error @+1 {{the key i8 appears twice}}
module attributes {dlti.map = #dlti.map<i8 = 1, i8 = 2>} {}

// -----

// expected-error @+1 {{the keys of a device or a system are strings}}
module attributes {dlti.map = #dlti.target_device_spec<i8 = 1>} {}

// -----

// expected-error @+1 {{"a" must be a #dlti.target_device_spec}}
module attributes {dlti.target_system_spec = #dlti.target_system_spec<"a" = 1>} {}

// -----

// expected-error @+1 {{has `dlti.other`, which the dlti dialect does not know}}
module attributes {dlti.other} {}

// -----

// expected-error @+1 {{needs `dlti.dl_spec` to be a #dlti.dl_spec}}
module attributes {dlti.dl_spec = 1} {}

// -----

// expected-error @+1 {{has the unknown layout key `dlti.colour`}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.colour" = 1>} {}

// -----

// expected-error @+1 {{needs `dlti.endianness` to be "big" or "little"}}
module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "middle">} {}

// -----

// expected-error @+1 {{needs a number of bits for index, not 2.000000e+00 : f64}}
module attributes {dlti.dl_spec = #dlti.dl_spec<index = 2.0>} {}

// -----

// expected-error @+1 {{needs one or two i64 alignments for f32}}
module attributes {dlti.dl_spec = #dlti.dl_spec<f32 = 32>} {}

// -----

// expected-error @+1 {{prefers a lower alignment for i32 than it requires}}
module attributes {dlti.dl_spec = #dlti.dl_spec<i32 = dense<[64, 32]> : vector<2xi64>>} {}

// -----

// expected-error @+1 {{cannot choose the layout of tensor<f32>}}
module attributes {dlti.dl_spec = #dlti.dl_spec<tensor<f32> = 1>} {}

// -----

module attributes {dlti.dl_spec = #dlti.dl_spec<"a.b" = 1>} {
  // expected-error @+1 {{contradicts what an enclosing layout says of "a.b"}}
  module attributes {dlti.dl_spec = #dlti.dl_spec<"a.b" = 2>} {}
}
