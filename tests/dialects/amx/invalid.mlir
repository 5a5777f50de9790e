// RUN: opt --split-input-file --verify-diagnostics

func.func @f() {
  // expected-error @+1 {{needs a tile of two dimensions, not}}
  %0 = amx.tile_zero : !amx.tile<16x2x16xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{but a register has at most 16 rows}}
  %0 = amx.tile_zero : !amx.tile<32x16xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{but a row is a multiple of 4 bytes, up to 64}}
  %r = amx.tile_zero : !amx.tile<16x17xf32>
  return
}

// -----

func.func @f(%a: memref<10xf32>, %n: index) {
  // expected-error @+1 {{needs a stride, since}}
  %r = amx.tile_load %a[%n] : memref<10xf32> into !amx.tile<16x16xf32>
  return
}

// -----

func.func @f(%x: memref<4x4xf32, strided<[1, 4]>>, %n: index) {
  // expected-error @+1 {{needs contiguous rows in}}
  %r = amx.tile_load %x[%n, %n] : memref<4x4xf32, strided<[1, 4]>> into !amx.tile<16x16xf32>
  return
}

// -----

func.func @f(%arg0: !amx.tile<8x64xi8>, %arg1: !amx.tile<16x16xi32>) {
  // expected-error @+1 {{has tiles whose shapes do not make a matrix product}}
  %0 = amx.tile_muli %arg0 zext, %arg0 zext, %arg1 : !amx.tile<8x64xi8>, !amx.tile<8x64xi8>, !amx.tile<16x16xi32>
  return
}

// -----

func.func @f(%h: !amx.tile<16x32xbf16>, %hh: !amx.tile<16x32xf16>, %u: !amx.tile<16x16xf32>) {
  // expected-error @+1 {{needs factors of one element type}}
  %r = amx.tile_mulf %h, %hh, %u : !amx.tile<16x32xbf16>, !amx.tile<16x32xf16>, !amx.tile<16x16xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a tile has a static shape}}
  %r = amx.tile_zero : !amx.tile<?x16xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{a tile holds f32 or f16 or bf16 or i32 or i8}}
  %r = amx.tile_zero : !amx.tile<16x8xf64>
  return
}
