// RUN: opt --transform-interpreter
// DIFFERS: each use of a value from outside gets its own cast.

func.func @main(%n: index, %step: index, %c: i1) -> index {
  %r = scf.for %i = %step to %n step %step iter_args(%a = %n) -> index {
    %b = arith.addi %a, %i : index
    scf.yield %b : index
  }
  %k = scf.if %c -> index {
    scf.yield %r : index
  } else {
    scf.yield %n : index
  }
  %w = scf.while (%a = %k) : (index) -> index {
    %more = arith.cmpi sgt, %a, %n : index
    scf.condition(%more) %a : index
  } do {
  ^bb0(%b: index):
    %less = arith.subi %b, %n : index
    scf.yield %less : index
  }
  %s = scf.index_switch %n -> index
  default {
    scf.yield %w : index
  }
  return %s : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
      transform.apply_conversion_patterns.scf.structural_conversions
      transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
      transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter {index_bitwidth = 32}
    } {legal_dialects = ["llvm", "func"]} : !transform.any_op
    transform.yield
  }
}
