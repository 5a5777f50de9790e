// RUN: not opt --split-input-file
func.func @wrong_type(%x: i32) -> i64 {
  %y = arith.addi %x, %x : i64
  return %y : i64
}
// -----
func.func @fine() {
  return
}
// -----
"elsewhere.thing"() : () -> ()
