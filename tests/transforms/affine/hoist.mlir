// RUN: opt --affine-loop-invariant-code-motion
// DIFFERS: mlir-opt hoists out of loops that may not run, and past stores to a view.
func.func @scale(%values: memref<8xf32>, %factor: memref<f32>) {
  affine.for %i = 0 to 8 {
    %f = affine.load %factor[] : memref<f32>
    %square = arith.mulf %f, %f : f32
    %x = affine.load %values[%i] : memref<8xf32>
    %y = arith.mulf %x, %square : f32
    affine.store %y, %values[%i] : memref<8xf32>
  }
  return
}

func.func @may_not_run(%cell: memref<i32>, %a: i32, %b: i32, %n: index) {
  affine.for %i = 0 to %n {
    %quotient = arith.divsi %a, %b : i32
    affine.store %a, %cell[] : memref<i32>
  }
  return
}

func.func @written_through_a_view(%values: memref<8xf32>) {
  %view = memref.cast %values : memref<8xf32> to memref<?xf32>
  affine.for %i = 0 to 8 {
    %x = affine.load %values[0] : memref<8xf32>
    %y = arith.addf %x, %x : f32
    affine.store %y, %view[%i] : memref<?xf32>
  }
  return
}
