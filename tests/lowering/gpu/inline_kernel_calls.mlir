// RUN: opt --gpu-inline-kernel-calls
// DIFFERS: mlir-opt lacks the pass.

// Only kernels call it, so it goes.
func.func private @magnitude(%x: i32, %is_negative: i1) -> i32 {
  cf.cond_br %is_negative, ^negate, ^keep
^negate:
  %twice = call @twice(%x) : (i32) -> i32
  %negated = arith.subi %x, %twice : i32
  return %negated : i32
^keep:
  return %x : i32
}

// The host calls it too, and that call stays.
func.func private @twice(%x: i32) -> i32 {
  %sum = arith.addi %x, %x : i32
  return %sum : i32
}

func.func @main(%x: i32, %flag: i1, %out: memref<4xi32>) {
  %twice = call @twice(%x) : (i32) -> i32
  scf.forall (%i) in (4) {
    %value = func.call @magnitude(%twice, %flag) : (i32, i1) -> i32
    memref.store %value, %out[%i] : memref<4xi32>
  }
  return
}
