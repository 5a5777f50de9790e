// RUN: opt --transform-interpreter --split-input-file

func.func @only_arith(%a: f32) -> f32 {
  %0 = arith.addf %a, %a : f32
  %stays = math.sqrt %0 : f32
  return %stays : f32
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{["func.func"]} in %module : (!transform.any_op) -> !transform.any_op
    transform.apply_conversion_patterns to %f {
    transform.apply_conversion_patterns.dialect_to_llvm "arith"
    } with type_converter {
    transform.apply_conversion_patterns.memref.memref_to_llvm_type_converter
    } {legal_dialects = ["llvm"], illegal_dialects = ["arith"], partial_conversion} : !transform.any_op
    transform.yield
  }
}
