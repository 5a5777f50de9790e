// RUN: opt --reconcile-unrealized-casts

func.func @f(%x: i64) -> (i64, i16) {
  %0 = builtin.unrealized_conversion_cast %x : i64 to i32
  %1 = builtin.unrealized_conversion_cast %0 : i32 to i8
  %2 = builtin.unrealized_conversion_cast %1 : i8 to i64
  %3 = builtin.unrealized_conversion_cast %x : i64 to i16
  return %2, %3 : i64, i16
}
