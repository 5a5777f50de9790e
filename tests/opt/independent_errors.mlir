// RUN: not opt
// DIFFERS: mlir-opt stops at the first error in the syntax.
func.func @misspelled(%x: i32) -> i32 {
  %y = arith.ad %x, %x : i32
  return %y : i32
}

func.func @caller(%x: i32) -> i32 {
  %y = call @misspelled(%x) : (i32) -> i32
  return %y : i32
}

func.func @undefined() -> i32 {
  return %nothing : i32
}

func.func @wrong_result(%x: i32) -> i64 {
  return %x : i32 loc("tests/opt/model.txt":2:12)
}

func.func @private_origin(%x: i32) -> i64 {
  return %x : i32 loc("/etc/passwd":1:1)
}
