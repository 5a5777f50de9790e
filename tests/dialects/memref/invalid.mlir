// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%n: index) {
  // expected-error @+1 {{needs 1 symbols for the layout of memref<4xf32, affine_map<(d0)[s0] -> (d0 + s0)>>, but}}
  %0 = memref.alloc() : memref<4xf32, affine_map<(i)[s] -> (i + s)>>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{needs a source, a target and a tag}}
  "memref.dma_start"(%m) : (memref<f32>) -> ()
  return
}

// -----

// expected-error @+1 {{needs elements or `uninitialized` as its initial value, not "text" : tensor<2xf32>}}
memref.global @g : memref<2xf32> = "text"

// -----

func.func @f() {
  // expected-error @+1 {{needs 1 dynamic sizes for memref<?xf32>, but has 0}}
  %0 = memref.alloc() : memref<?xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 0 symbols for the layout of memref<4xf32>, but has 1}}
  %0 = memref.alloca()[%n] : memref<4xf32>
  return
}

// -----

func.func @f(%n: index) {
  // expected-error @+1 {{needs 2 symbols for the layout of memref<4xf32, strided<[?], offset: ?>>, but has 0}}
  %0 = memref.alloc() : memref<4xf32, strided<[?], offset: ?>>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs `alignment` to be an `i64` that is a power of two, not 3 : i64}}
  %0 = memref.alloc() {alignment = 3} : memref<4xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs `alignment` to be an `i64` that is a power of two, not 0 : i64}}
  %0 = memref.alloc() {alignment = 0} : memref<4xf32>
  return
}

// -----

// expected-error @+1 {{must be inside a function or another scope that frees it}}
%0 = memref.alloca() : memref<f32>

// -----

func.func @f(%m: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{needs memref<4xf32, strided<[2]>> to have the default layout}}
  %0 = memref.realloc %m : memref<4xf32, strided<[2]>> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<8xf32, 1> to be in one memory space}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<8xi32> to have the same element type}}
  %0 = memref.realloc %m : memref<4xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 1 dynamic sizes for memref<?xf32>, but has 0}}
  %0 = memref.realloc %m : memref<4xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{needs 0 dynamic sizes for memref<8xf32>, but has 1}}
  %0 = memref.realloc %m(%n) : memref<4xf32> to memref<8xf32>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{has 1 results, but its terminator calls for 0}}
  %0 = memref.alloca_scope -> i8 {
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 1 indices for memref<4xf32>, but has 0}}
  %0 = memref.load %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{needs 1 indices for memref<4xf32>, but has 0}}
  memref.store %x, %m[] : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs 1 indices for memref<4xf32>, but has 0}}
  memref.prefetch %m[], read, locality<0>, data : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{needs `localityHint` to be of the right integer type, and within its bounds, not 4 : i32}}
  memref.prefetch %m[], read, locality<4>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{needs `write` or `read`, not `peek`}}
  memref.prefetch %m[], peek, locality<0>, data : memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>) {
  // expected-error @+1 {{needs `data` or `instr`, not `code`}}
  memref.prefetch %m[], read, locality<0>, code : memref<f32>
  return
}

// -----

func.func @f(%m: memref<4xf32>, %x: f32) {
  // expected-error @+1 {{needs 1 indices for memref<4xf32>, but has 0}}
  %0 = memref.atomic_rmw addf %x, %m[] : (f32, memref<4xf32>) -> f32
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{cannot apply `addi` to f32}}
  %0 = memref.atomic_rmw addi %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error @+1 {{cannot apply `mulf` to i8}}
  %0 = memref.atomic_rmw mulf %x, %m[] : (i8, memref<i8>) -> i8
  return
}

// -----

func.func @f(%m: memref<f32>, %x: f32) {
  // expected-error @+1 {{cannot apply `xori` to f32}}
  %0 = memref.atomic_rmw xori %x, %m[] : (f32, memref<f32>) -> f32
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error @+1 {{has 0 block arguments, but its result calls for 1}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i8> {
    memref.atomic_yield %x : i8
  }
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i8) {
  // expected-error @+1 {{has i16 as block argument 0, but its result calls for i8}}
  %0 = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^update(%old: i16):
    memref.atomic_yield %x : i8
  }
  return
}

// -----

func.func @f(%m: memref<i8>) {
  %0 = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^update(%old: i8):
    // expected-error @+1 {{has effects, so it cannot be part of an atomic update}}
    %1 = memref.load %m[] : memref<i8>
    memref.atomic_yield %1 : i8
  }
  return
}

// -----

func.func @f(%m: memref<i8>, %x: i16) {
  %0 = memref.generic_atomic_rmw %m[] : memref<i8> {
  ^update(%old: i8):
    // expected-error @+1 {{has i16 as operand 0, but the update calls for i8}}
    memref.atomic_yield %x : i16
  }
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{needs an index for each dimension, for the length, and for each part of a stride}}
  memref.dma_start %m[], %m[%n], %n, %m[%n] : memref<4xf32>, memref<4xf32>, memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs both a stride and its length, or neither}}
  memref.dma_start %m[], %m[], %n, %m[], %n : memref<f32>, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs the types of the source, the target and the tag}}
  memref.dma_start %m[], %m[], %n, %m[] : memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: index) {
  // expected-error @+1 {{needs a ranked memref, not index}}
  memref.dma_start %n[], %m[], %n, %m[] : index, memref<f32>, memref<f32>
  return
}

// -----

func.func @f(%m: memref<f32>, %n: i8) {
  // expected-error @+1 {{needs an index for each dimension, for the length, and for each part of a stride}}
  "memref.dma_start"(%m, %m, %n, %m) : (memref<f32>, memref<f32>, i8, memref<f32>) -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>, %n: index) {
  // expected-error @+1 {{needs 1 indices for memref<4xf32>, but has 0}}
  memref.dma_wait %m[], %n : memref<4xf32>
  return
}

// -----

// expected-error @+1 {{needs a memref of static shape, not memref<?xf32>}}
memref.global @g : memref<?xf32>

// -----

// expected-error @+1 {{needs `type` to be a memref type of static shape, not memref<?xf32>}}
"memref.global"() <{sym_name = "g", type = memref<?xf32>}> : () -> ()

// -----

// expected-error @+1 {{needs elements or `unit` as its initial value, not 1 : i64}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = 1}> : () -> ()

// -----

// expected-error @+1 {{needs memref<2xf32> and tensor<2xi32> to have the same element type}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1> : tensor<2xi32>}> : () -> ()

// -----

// expected-error @+1 {{needs an initial value in the shape of memref<2xf32>, not tensor<3xf32>}}
"memref.global"() <{sym_name = "g", type = memref<2xf32>, initial_value = dense<1.0> : tensor<3xf32>}> : () -> ()

// -----

func.func @f() {
  // expected-error @+1 {{names @f, which is not a memref.global}}
  %0 = memref.get_global @f : memref<f32>
  return
}

// -----

memref.global @g : memref<2xf32>
// expected-error @+1 {{gives memref<3xf32>, but @g is memref<2xf32>}}
%0 = memref.get_global @g : memref<3xf32>
