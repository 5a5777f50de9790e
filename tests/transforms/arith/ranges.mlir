// RUN: opt --int-range-optimizations --arith-unsigned-when-equivalent
func.func @always_less(%byte: i8) -> (i1, i32) {
  %limit = arith.constant 300 : i32
  %x = arith.extui %byte : i8 to i32
  %0 = arith.cmpi slt, %x, %limit : i32
  %1 = arith.remsi %x, %limit : i32
  return %0, %1 : i1, i32
}
func.func @signs(%byte: i8, %any: i32) -> (i32, i32) {
  %seven = arith.constant 7 : i32
  %x = arith.extui %byte : i8 to i32
  %0 = arith.divsi %x, %seven : i32
  %1 = arith.divsi %any, %seven : i32
  return %0, %1 : i32, i32
}
