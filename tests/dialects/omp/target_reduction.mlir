// RUN: opt

// A recipe with no variable is accepted, and has no text of its own.
"omp.target"() <{in_reduction_syms = [@sum], operandSegmentSizes = array<i32: 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> ({
  omp.terminator
}) : () -> ()
