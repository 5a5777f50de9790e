// RUN: opt --verify-each --pass-pipeline='builtin.module(func.func(canonicalize{top-down=false max-iterations=3}, cse))'

func.func @changed(%x: i32) -> i32 {
  %0 = arith.maxsi %x, %x : i32
  return %0 : i32
}

module {
  func.func @too_deep(%x: i32) -> i32 {
    %0 = arith.maxsi %x, %x : i32
    return %0 : i32
  }
}
