// RUN: opt

func.func private @declared(i32 {my.first}, f32) -> (i1 {my.flag = 1 : i8}) attributes {no_inline, note}
func.func nested @"two words"() -> ((i32) -> i32)
func.func private @pair() -> (i1, i1)

func.func public @defined(%a: i32 {my.first}, %b: f32) -> i1 {
  %0 = func.call @declared(%a, %b) {arg_attrs = [{my.first}, {}], no_inline} : (i32, f32) -> i1
  %1:2 = call @pair() : () -> (i1, i1)
  %2 = func.constant {note} @declared : (i32, f32) -> i1
  %3 = func.call_indirect %2(%a, %b) {note} : (i32, f32) -> i1
  func.return {note} %1#1 : i1
}
