// RUN: opt --remove-dead-values

// The initial value stays, since a region of the scf.reduce belongs to it.
func.func @unused_reduction(%first: index, %n: index, %step: index, %x: f32, %memory: memref<?xf32>) {
  %unused = scf.parallel (%i) = (%first) to (%n) step (%step) init (%x) -> f32 {
    memref.store %x, %memory[%i] : memref<?xf32>
    scf.reduce(%x : f32) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }
  }
  return
}
