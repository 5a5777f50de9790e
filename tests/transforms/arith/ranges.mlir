// RUN: opt --int-range-optimizations --arith-unsigned-when-equivalent
func.func @byte(%byte: i8, %any: i32) -> (i1, i32, i32, i32) {
  %limit = arith.constant 300 : i32
  %x = arith.extui %byte : i8 to i32
  %0 = arith.cmpi slt, %x, %limit : i32
  %1 = arith.remsi %x, %limit : i32
  %2 = arith.divsi %limit, %x : i32
  %3 = arith.divsi %any, %limit : i32
  return %0, %1, %2, %3 : i1, i32, i32, i32
}
