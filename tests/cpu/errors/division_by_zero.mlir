// RUN: not run --input i32=0
func.func @main(%divisor: i32) -> i32 {
  %one = arith.constant 1 : i32
  %quotient = arith.divsi %one, %divisor : i32
  return %quotient : i32
}
