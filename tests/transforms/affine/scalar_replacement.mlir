// RUN: opt --affine-scalrep
func.func @through_a_temporary(%values: memref<8xf32>, %x: f32) {
  %temporary = memref.alloc() : memref<8xf32>
  affine.for %i = 0 to 8 {
    %a = affine.load %values[%i] : memref<8xf32>
    affine.store %a, %temporary[%i] : memref<8xf32>
    %b = affine.load %temporary[%i] : memref<8xf32>
    %c = affine.load %values[%i] : memref<8xf32>
    %sum = arith.addf %b, %c : f32
    affine.store %x, %values[%i] : memref<8xf32>
    affine.store %sum, %values[%i] : memref<8xf32>
  }
  memref.dealloc %temporary : memref<8xf32>
  return
}

func.func @changed_by_an_earlier_iteration(%cell: memref<f32>, %x: f32) {
  affine.store %x, %cell[] : memref<f32>
  affine.for %i = 0 to 8 {
    %a = affine.load %cell[] : memref<f32>
    %b = arith.addf %a, %a : f32
    affine.store %b, %cell[] : memref<f32>
  }
  return
}
