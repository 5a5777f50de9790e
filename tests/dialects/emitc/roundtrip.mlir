// RUN: opt

module {
  emitc.file "unit" {
    include <"stdio.h">
    include "own.h"
  }
  emitc.global static const @table : !emitc.array<2xi32> = dense<[1, 2]>
  emitc.global extern @count : i32
  emitc.class final @Box {
    emitc.field @size : i32 = 3
    emitc.field @tag : !emitc.opaque<"S"> = #emitc.opaque<"{}">
    emitc.func @get() -> i32 {
      %0 = get_field @size : i32
      return %0 : i32
    }
  }
  emitc.declare_func @all
  emitc.func private @outside(i32) -> i32 attributes {specifiers = ["extern"]}
  emitc.func @all(%arg0: i32, %arg1: i32, %arg2: i1, %arg3: !emitc.ptr<i32>, %arg4: index, %arg5: !emitc.ssize_t) {
    %0 = add %arg0, %arg1 : (i32, i32) -> i32
    %1 = sub %arg0, %arg1 : (i32, i32) -> i32
    %2 = mul %arg0, %arg1 : (i32, i32) -> i32
    %3 = div %arg0, %arg1 : (i32, i32) -> i32
    %4 = rem %arg0, %arg1 : (i32, i32) -> i32
    %5 = bitwise_and %arg0, %arg1 : (i32, i32) -> i32
    %6 = bitwise_or %arg0, %arg1 : (i32, i32) -> i32
    %7 = bitwise_xor %arg0, %arg1 : (i32, i32) -> i32
    %8 = bitwise_left_shift %arg0, %arg1 : (i32, i32) -> i32
    %9 = bitwise_right_shift %arg0, %arg1 : (i32, i32) -> i32
    %10 = bitwise_not %arg0 : (i32) -> i32
    %11 = unary_minus %arg0 : (i32) -> i32
    %12 = unary_plus %arg0 : (i32) -> i32
    %13 = logical_and %arg0, %arg1 : i32, i32
    %14 = logical_or %arg0, %arg1 : i32, i32
    %15 = logical_not %arg0 : i32
    %16 = sub %arg3, %arg3 : (!emitc.ptr<i32>, !emitc.ptr<i32>) -> !emitc.ptrdiff_t
    %17 = cmp three_way, %arg0, %arg1 : (i32, i32) -> i32
    %18 = conditional %arg2, %arg0, %arg1 : i32
    %19 = cast %arg0 : i32 to f32
    %20 = "emitc.variable"() <{value = 1 : i32}> : () -> !emitc.lvalue<i32>
    %21 = "emitc.variable"() <{value = #emitc.opaque<"">}> : () -> !emitc.lvalue<!emitc.opaque<"S">>
    %22 = "emitc.constant"() <{value = 1 : index}> : () -> !emitc.size_t
    %23 = "emitc.member"(%21) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"S">>) -> !emitc.lvalue<i32>
    %24 = "emitc.member_of_ptr"(%21) <{member = "x"}> : (!emitc.lvalue<!emitc.opaque<"S">>) -> !emitc.lvalue<i32>
    %25 = address_of %20 : !emitc.lvalue<i32>
    %26 = dereference %arg3 : !emitc.ptr<i32>
    %27 = apply "&"(%20) : (!emitc.lvalue<i32>) -> !emitc.ptr<i32>
    assign %arg0 : i32 to %20 : <i32>
    %28 = load %20 : <i32>
    %29 = get_global @table : !emitc.array<2xi32>
    %30 = cast %29 : !emitc.array<2xi32> to !emitc.ptr<i32>
    %31 = subscript %29[%arg4] : (!emitc.array<2xi32>, index) -> !emitc.lvalue<i32>
    %32 = literal "M_PI" : f32
    %33 = call @outside(%arg0) : (i32) -> i32
    call_opaque "f"(%arg0) {args = [0 : index, 2 : i32], template_args = [i32]} : (i32) -> ()
    verbatim "f({});" args %arg0 : i32
    do {
      verbatim "g();"
    } while {
      %34 = expression %arg0, %arg1 : (i32, i32) -> i1 {
        %35 = cmp lt, %arg0, %arg1 : (i32, i32) -> i1
        yield %35 : i1
      }
      yield %34 : i1
    }
    for %arg6 = %arg0 to %arg1 step %arg0  : i32 {
    }
    for %arg6 = %arg4 to %arg4 step %arg4 {
    } {note}
    if %arg2 {
      verbatim "a();"
    } else {
      verbatim "b();"
    }
    switch %arg0 : i32 
    case 1 {
      yield
    }
    default {
    }
    return
  }
}
