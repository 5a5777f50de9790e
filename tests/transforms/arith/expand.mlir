// RUN: opt --arith-expand=include-bf16
func.func @divisions(%a: i32, %b: i32) -> (i32, i32, i32) {
  %0 = arith.ceildivsi %a, %b : i32
  %1 = arith.floordivsi %a, %b : i32
  %kept = arith.divsi %a, %b : i32
  %3 = arith.maxsi %kept, %a : i32
  return %0, %1, %3 : i32, i32, i32
}
func.func @floats(%x: f32, %y: f32, %h: bf16) -> (f32, f32, f32) {
  %0 = arith.maxnumf %x, %y : f32
  %1 = arith.minimumf %x, %y fastmath<nsz> : f32
  %2 = arith.extf %h : bf16 to f32
  return %0, %1, %2 : f32, f32, f32
}
