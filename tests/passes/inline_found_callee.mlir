// RUN: opt --inline

// The callee is known only once its caller is simplified, and is gone before its own turn comes.
func.func @caller(%x: i32) -> i32 {
  %f = constant @callee : (i32) -> i32
  %y = call_indirect %f(%x) : (i32) -> i32
  return %y : i32
}

func.func private @callee(%x: i32) -> i32 {
  %y = arith.muli %x, %x : i32
  return %y : i32
}
