// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{to be !mpi.comm}}
%r = "mpi.comm_world"() : () -> i32
