// RUN: opt --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{needs `value` to be a `ub.poison`, not 1 : i64}}
  %0 = ub.poison <1> : i32
  return
}
