// RUN: not run --input i64=3
func.func @main(%x: i64) -> i64 {
  %wide = arith.extsi %x : i64 to i128
  %square = arith.muli %wide, %wide : i128
  %narrow = arith.trunci %square : i128 to i64
  return %narrow : i64
}
