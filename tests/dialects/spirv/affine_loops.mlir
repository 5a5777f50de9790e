// RUN: opt '--pass-pipeline=builtin.module(spirv.func(affine-loop-unroll{unroll-factor=-1}))'

// The constant that replaces the counter stays in the function, though that is no affine scope.
spirv.func @once(%m: memref<4xf32>) "None" {
  affine.for %i = 2 to 3 {
    %0 = memref.load %m[%i] : memref<4xf32>
  }
  spirv.Return
}
