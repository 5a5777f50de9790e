// RUN: opt '--convert-to-llvm=dynamic allow-pattern-rollback=false'

module attributes {dlti.dl_spec = #dlti.dl_spec<index = 32>} {
  func.func @sum(%a: index, %b: index) -> index {
    %sum = arith.addi %a, %b : index
    return %sum : index
  }
}
