// RUN: opt --transform-interpreter --split-input-file

func.func @sum(%m: memref<32xf32>, %start: vector<2xf32>, %x: f32) -> vector<2xf32> {
  %c2 = arith.constant 2 : index
  %c13 = arith.constant 13 : index
  %0 = scf.for %i = %c2 to %c13 step %c2 iter_args(%sum = %start) -> vector<2xf32> {
    %1 = vector.transfer_read %m[%i], %x {in_bounds = [true]} : memref<32xf32>, vector<2xf32>
    %2 = arith.mulf %1, %1 : vector<2xf32>
    %3 = arith.addf %2, %sum : vector<2xf32>
    scf.yield %3 : vector<2xf32>
  }
  return %0 : vector<2xf32>
}
func.func @in_place(%m: memref<32xf32>) {
  %c1 = arith.constant 1 : index
  %c9 = arith.constant 9 : index
  scf.for %i = %c1 to %c9 step %c1 {
    %0 = memref.load %m[%i] : memref<32xf32>
    %1 = math.sqrt %0 : f32
    memref.store %1, %m[%i] : memref<32xf32>
  }
  return
}

module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.for"]} in %module : (!transform.any_op) -> !transform.op<"scf.for">
    %kernels = transform.loop.pipeline %loops {iteration_interval = 2, read_latency = 3} : (!transform.op<"scf.for">) -> !transform.any_op
    transform.yield
  }
}
