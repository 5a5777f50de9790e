// RUN: opt
// DIFFERS: mlir-opt drops these attributes, or prints what it cannot read.

func.func @f(%n: index, %v: vector<2xf32>, %m: memref<4xf32>, %tag: memref<1xi32>) {
  scf.for %i = %n to %n step %n {
    scf.yield {note}
  }
  scf.parallel (%i) = (%n) to (%n) step (%n) {
    "scf.reduce"() {note} : () -> ()
  }
  %0 = vector.outerproduct %v, %v {note} : vector<2xf32>, vector<2xf32>
  "affine.dma_wait"(%tag, %n) {note, tag_map = affine_map<() -> (0)>} : (memref<1xi32>, index) -> ()
  "linalg.exp"(%m, %m) <{operandSegmentSizes = array<i32: 1, 1>}> ({
  ^bb0(%x: f32, %y: f32):
    %e = math.exp %x {note} : f32
    linalg.yield %e : f32
  }) : (memref<4xf32>, memref<4xf32>) -> ()
  return
}
