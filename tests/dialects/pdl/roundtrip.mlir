// RUN: opt

module {
  pdl.pattern @named : benefit(2) {
    %0 = type
    %1 = types : [i32]
    %2 = type : f32
    %3 = attribute : %0
    %4 = operand : %0
    %5 = operands : %1
    %6 = operation "x.y"(%4, %5 : !pdl.value, !pdl.range<value>)  {"a" = %3} -> (%0, %2 : !pdl.type, !pdl.type)
    %7 = apply_native_constraint "ok"(%6 : !pdl.operation) : !pdl.attribute {isNegated = true}
    rewrite %6 {
      %8 = attribute = 1 : i8
      %9 = operation "x.z"  {"c" = %8}
      %10 = result 0 of %9
      %11 = results 1 of %9  -> !pdl.range<value>
      %12 = results of %9 
      %13 = range %10, %11 : !pdl.value, !pdl.range<value> 
      %14 = range : !pdl.range<type>
      %15 = apply_native_rewrite "w"(%13 : !pdl.range<value>) : !pdl.value
      replace %6 with(%15 : !pdl.value)
      replace %6 with %9
      erase %9
    }
  }
  pdl.pattern : benefit(0) {
    %0 = operation 
    rewrite %0 with "host"(%0 : !pdl.operation)
  }
}
