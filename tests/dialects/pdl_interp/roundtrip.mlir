// RUN: opt

module {
  %c0_i32 = arith.constant 0 : i32
  pdl_interp.func @all(%arg0: !pdl.operation) {
    %0 = pdl_interp.get_operand 0 of %arg0
    %1 = pdl_interp.get_attribute "a" of %arg0
    %2 = pdl_interp.get_attribute_type of %1
    %3 = pdl_interp.get_operands of %arg0 : !pdl.range<value>
    %4 = pdl_interp.get_value_type of %3 : !pdl.range<type>
    %5 = pdl_interp.get_users of %0 : !pdl.value
    %6 = pdl_interp.get_result 1 of %arg0
    %7 = pdl_interp.get_results 1 of %arg0 : !pdl.value
    %8 = pdl_interp.get_defining_op of %0 : !pdl.value
    %9 = pdl_interp.extract 0 of %3 : !pdl.value
    %10 = pdl_interp.apply_rewrite "r"(%arg0 : !pdl.operation) : !pdl.value
    %11 = pdl_interp.create_attribute "text"
    %12 = pdl_interp.create_type i32
    %13 = pdl_interp.create_types [i32, f32]
    %14 = pdl_interp.create_range %0, %3 : !pdl.value, !pdl.range<value> 
    %15 = pdl_interp.create_range : !pdl.range<type>
    %16 = pdl_interp.create_operation "x.z"(%0 : !pdl.value) {"a" = %1}  -> (%2 : !pdl.type)
    %17 = pdl_interp.create_operation "arith.addi"  -> <inferred>
    pdl_interp.replace %arg0 with (%0 : !pdl.value)
    pdl_interp.erase %arg0
    pdl_interp.branch ^bb1
  ^bb1:  // pred: ^bb0
    pdl_interp.apply_constraint "c"(%arg0 : !pdl.operation) {isNegated = true} -> ^bb2, ^bb18
  ^bb2:  // pred: ^bb1
    pdl_interp.are_equal %0, %0 : !pdl.value -> ^bb3, ^bb18
  ^bb3:  // pred: ^bb2
    pdl_interp.is_not_null %0 : !pdl.value -> ^bb4, ^bb18
  ^bb4:  // pred: ^bb3
    pdl_interp.check_attribute %1 is 1 : i32 -> ^bb5, ^bb18
  ^bb5:  // pred: ^bb4
    pdl_interp.check_operand_count of %arg0 is at_least 1 -> ^bb6, ^bb18
  ^bb6:  // pred: ^bb5
    pdl_interp.check_result_count of %arg0 is 2 -> ^bb7, ^bb18
  ^bb7:  // pred: ^bb6
    pdl_interp.check_operation_name of %arg0 is "x.y" -> ^bb8, ^bb18
  ^bb8:  // pred: ^bb7
    pdl_interp.check_type %2 is i32 -> ^bb9, ^bb18
  ^bb9:  // pred: ^bb8
    pdl_interp.check_types %4 are [i32] -> ^bb10, ^bb18
  ^bb10:  // pred: ^bb9
    pdl_interp.switch_attribute %1 to [1](^bb18) -> ^bb11
  ^bb11:  // pred: ^bb10
    pdl_interp.switch_operand_count of %arg0 to dense<1> : vector<1xi32>(^bb18) -> ^bb12
  ^bb12:  // pred: ^bb11
    pdl_interp.switch_result_count of %arg0 to dense<1> : vector<1xi32>(^bb18) -> ^bb13
  ^bb13:  // pred: ^bb12
    pdl_interp.switch_operation_name of %arg0 to ["x.y"](^bb18) -> ^bb14
  ^bb14:  // pred: ^bb13
    pdl_interp.switch_type %2 to [i1](^bb18) -> ^bb15
  ^bb15:  // pred: ^bb14
    pdl_interp.switch_types %4 to [[i1]](^bb18) -> ^bb16
  ^bb16:  // pred: ^bb15
    pdl_interp.record_match @r::@s(%0 : !pdl.value) : benefit(1), generatedOps(["x.z"]), loc([%arg0]), root("x.y") -> ^bb17
  ^bb17:  // pred: ^bb16
    pdl_interp.foreach %arg1 : !pdl.operation in %5 {
      pdl_interp.continue
    } -> ^bb18
  ^bb18:  // 16 preds: ^bb1, ^bb2, ^bb3, ^bb4, ^bb5, ^bb6, ^bb7, ^bb8, ^bb9, ^bb10, ^bb11, ^bb12, ^bb13, ^bb14, ^bb15, ^bb17
    pdl_interp.finalize
  }
}
