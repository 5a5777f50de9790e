// RUN: opt --scf-parallel-loop-fusion
func.func @three_loops(%x: f32) -> f32 {
  %zero = arith.constant 0 : index
  %one = arith.constant 1 : index
  %eight = arith.constant 8 : index
  %values = memref.alloca() : memref<9xf32>
  scf.parallel (%i) = (%zero) to (%eight) step (%one) {
    memref.store %x, %values[%i] : memref<9xf32>
  }
  %sum = scf.parallel (%i) = (%zero) to (%eight) step (%one) init (%x) -> f32 {
    %y = memref.load %values[%i] : memref<9xf32>
    scf.reduce(%y : f32) {
    ^bb0(%a: f32, %b: f32):
      %c = arith.addf %a, %b : f32
      scf.reduce.return %c : f32
    }
  }
  // This one touches its neighbour's element, so it stays apart.
  scf.parallel (%i) = (%zero) to (%eight) step (%one) {
    %next = arith.addi %i, %one : index
    memref.store %x, %values[%next] : memref<9xf32>
  }
  return %sum : f32
}
