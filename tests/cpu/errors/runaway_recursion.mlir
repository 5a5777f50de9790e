// RUN: not run --input i64=0
func.func @main(%depth: i64) -> i64 {
  %deeper = func.call @main(%depth) : (i64) -> i64
  return %deeper : i64
}
