// RUN: opt '--affine-data-copy-generate=generate-dma skip-non-unit-stride-loops'
// DIFFERS: mlir-opt copies out elements that it neither wrote nor copied in.
func.func @every_other(%values: memref<64xf32>, %x: f32) {
  affine.for %tile = 0 to 64 step 16 {
    affine.for %i = 0 to 8 {
      affine.store %x, %values[%tile + %i * 2] : memref<64xf32>
    }
  }
  return
}

func.func private @observe(memref<64xf32>)

func.func @escapes(%values: memref<64xf32>, %x: f32) {
  affine.for %i = 0 to 8 {
    affine.store %x, %values[%i] : memref<64xf32>
    func.call @observe(%values) : (memref<64xf32>) -> ()
  }
  return
}
