// RUN: opt --affine-super-vectorize='virtual-vector-size=8 vectorize-reductions'
// DIFFERS: it masks the lanes past the end, and refuses strides

func.func @whole(%a: memref<16xf32>, %scale: f32) {
  affine.for %i = 0 to 16 {
    %x = affine.load %a[%i] : memref<16xf32>
    %y = arith.mulf %x, %scale : f32
    affine.store %y, %a[%i] : memref<16xf32>
  }
  return
}

func.func @masked_sum(%a: memref<?xi32>, %n: index, %start: i32) -> i32 {
  %sum = affine.for %i = 0 to %n iter_args(%partial = %start) -> i32 {
    %x = affine.load %a[%i + 1] : memref<?xi32>
    %next = arith.addi %partial, %x : i32
    affine.yield %next : i32
  }
  return %sum : i32
}

// These stay: a dependence, a stride of 2, and a division in lanes past the end.
func.func @refused(%a: memref<32xi32>, %b: memref<32xi32>) {
  affine.for %i = 0 to 16 {
    %x = affine.load %a[%i] : memref<32xi32>
    affine.store %x, %a[%i + 1] : memref<32xi32>
  }
  affine.for %i = 0 to 16 {
    %x = affine.load %a[%i * 2] : memref<32xi32>
    affine.store %x, %b[%i] : memref<32xi32>
  }
  affine.for %i = 0 to 5 {
    %x = affine.load %a[%i] : memref<32xi32>
    %y = arith.divsi %x, %x : i32
    affine.store %y, %b[%i] : memref<32xi32>
  }
  return
}
