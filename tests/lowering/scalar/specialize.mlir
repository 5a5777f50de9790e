// RUN: opt --scf-specialize-loops --canonicalize
// DIFFERS: mlir-opt has no such pass.

// The sum of floats may be reordered only where its flags say so.
func.func @sums(%xs: memref<64xf32>, %start: f32) -> (f32, f32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c64 = arith.constant 64 : index
  %strict = scf.for %i = %c0 to %c64 step %c1 iter_args(%sum = %start) -> f32 {
    %x = memref.load %xs[%i] : memref<64xf32>
    %next = arith.addf %sum, %x : f32
    scf.yield %next : f32
  }
  %loose = scf.for %i = %c0 to %c64 step %c1 iter_args(%sum = %start) -> f32 {
    %x = memref.load %xs[%i] : memref<64xf32>
    %next = arith.addf %sum, %x fastmath<reassoc> : f32
    scf.yield %next : f32
  }
  return %strict, %loose : f32, f32
}
