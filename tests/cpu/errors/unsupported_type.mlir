// RUN: not run 
func.func @main() -> i64 {
  %wide = arith.constant 3 : i128
  %square = arith.muli %wide, %wide : i128
  %narrow = arith.trunci %square : i128 to i64
  return %narrow : i64
}
