// RUN: opt --transform-interpreter

func.func @f(%n: index, %c: i1) -> index {
  scf.if %c {
    scf.execute_region {
      cf.br ^next
    ^next:
      scf.yield
    }
  } else {
    %unused = arith.addi %n, %n : index
  }
  %r = scf.index_switch %n -> index
  case 1 {
    scf.yield %n : index
  }
  default {
    scf.yield %n : index
  }
  return %r : index
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %all = transform.structured.match ops{["func.func", "scf.if", "scf.index_switch", "arith.addi"]} in %module
      : (!transform.any_op) -> !transform.any_op
    transform.print %all {skip_regions} : !transform.any_op
    transform.yield
  }
}
