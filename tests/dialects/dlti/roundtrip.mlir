// RUN: opt

module attributes {dlti.dl_spec = #dlti.dl_spec<"a.b" = 1 : i64, index = 32 : i32, i32 = dense<[32, 64]> : vector<2xi64>, "dlti.endianness" = "big", "dlti.function_pointer_alignment" = #dlti.function_pointer_alignment<32, function_dependent = true>>, dlti.map = #dlti.map<"a" = #dlti.map<>, i32 = #dlti.dl_entry<f32, 2 : i64>>, dlti.target_system_spec = #dlti.target_system_spec<"CPU" = #dlti.target_device_spec<"cache" = 4096 : ui32>>} {
  module attributes {dlti.dl_spec = #dlti.dl_spec<"dlti.endianness" = "big">} {
  }
}
