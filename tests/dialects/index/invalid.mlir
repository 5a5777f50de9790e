// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%a: index) {
  // expected-error @+1 {{needs index on exactly one side, but casts index to index}}
  %0 = index.casts %a : index to index
  return
}

// -----

func.func @f(%a: i8) {
  // expected-error @+1 {{needs index on exactly one side, but casts i8 to i16}}
  %0 = index.castu %a : i8 to i16
  return
}
