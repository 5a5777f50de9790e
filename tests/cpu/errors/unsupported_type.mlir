// RUN: not run --input i64=3
func.func @main(%x: i64) -> i64 {
  %wide = arith.sitofp %x : i64 to f80
  %square = arith.mulf %wide, %wide : f80
  %narrow = arith.fptosi %square : f80 to i64
  return %narrow : i64
}
