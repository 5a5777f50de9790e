// RUN: opt --gpu-launch-blocks=workgroup-invocations=64
// DIFFERS: mlir-opt lacks the pass.

// The temporary goes to workgroup memory, and a barrier parts its writer from its reader.
func.func @rows(%x: memref<8x64xf32>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c8 = arith.constant 8 : index
  scf.parallel (%i) = (%c0) to (%c8) step (%c1) {
    %row = memref.subview %x[%i, 0] [1, 64] [1, 1] : memref<8x64xf32> to memref<64xf32, strided<[1], offset: ?>>
    %powers = memref.alloc() : memref<64xf32>
    linalg.exp ins(%row : memref<64xf32, strided<[1], offset: ?>>) outs(%powers : memref<64xf32>)
    linalg.negf ins(%powers : memref<64xf32>) outs(%row : memref<64xf32, strided<[1], offset: ?>>)
    memref.dealloc %powers : memref<64xf32>
  }
  return
}
