// RUN: opt --normalize-memrefs
#tiles = affine_map<(d0) -> (d0 floordiv 4, d0 mod 4)>

func.func @last(%values: memref<16xf32, #tiles>) -> f32 {
  %zero = arith.constant 0.0 : f32
  %last = affine.for %i = 0 to 16 iter_args(%previous = %zero) -> f32 {
    %x = affine.load %values[%i] : memref<16xf32, #tiles>
    affine.yield %x : f32
  }
  return %last : f32
}

func.func @caller(%x: f32) -> f32 {
  %values = memref.alloc() : memref<16xf32, #tiles>
  affine.for %i = 0 to 16 {
    affine.store %x, %values[%i] : memref<16xf32, #tiles>
  }
  %y = call @last(%values) : (memref<16xf32, #tiles>) -> f32
  memref.dealloc %values : memref<16xf32, #tiles>
  return %y : f32
}

func.func @copied(%from: memref<16xf32, #tiles>, %to: memref<16xf32>) {
  memref.copy %from, %to : memref<16xf32, #tiles> to memref<16xf32>
  return
}
