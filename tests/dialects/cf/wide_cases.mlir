// RUN: opt
// DIFFERS: mlir-opt prints a negative case of 64 bits as the first one here, but cannot read that.
func.func @f(%n: i64) {
  cf.switch %n : i64, [default: ^exit, 18446744073709551615: ^exit, -2: ^exit]
^exit:
  return
}
