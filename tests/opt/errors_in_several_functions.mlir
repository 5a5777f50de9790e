// RUN: opt --split-input-file --verify-diagnostics
func.func @first(%x: i32) -> i64 {
  // expected-error @+1 {{func.return}}
  return %x : i32
}
func.func @second(%x: i32) {
  // expected-error @+1 {{func.return}}
  return %x : i32
}

// -----

func.func @calls() {
  // expected-error @+1 {{one}}
  call @one() : () -> ()
  // expected-error @+1 {{two}}
  call @two() : () -> ()
  return
}
