// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%m: memref<8xf32, strided<[2]>>, %s: memref<1xindex>) {
  // expected-error @+1 {{needs memref<8xf32, strided<[2]>> to have the default layout}}
  %0 = memref.reshape %m(%s) : (memref<8xf32, strided<[2]>>, memref<1xindex>) -> memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @+1 {{needs memref<4xf32, affine_map<(d0) -> (d0 mod 2)>> to have a strided layout}}
  %0 = memref.cast %m : memref<4xf32, affine_map<(i) -> (i mod 2)>> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs memref<4x2xf32> and memref<4x2xf32, 1> to be in one memory space}}
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<4x2xf32> to memref<4x2xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs memref<4x2xf32> and memref<4x2xi32> to have the same element type}}
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<4x2xf32> to memref<4x2xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{marks 1 offsets as dynamic, but has 0 operands for them}}
  %0 = "memref.subview"(%m) <{operandSegmentSizes = array<i32: 1, 0, 0, 0>, static_offsets = array<i64: -9223372036854775808>, static_sizes = array<i64: 4>, static_strides = array<i64: 1>}> : (memref<8xf32>) -> memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{expected a value or an integer, found `size`}}
  %0 = memref.subview %m[0] [size] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs `alignment` to be an `i32` that is a power of two, not 12 : i32}}
  %0 = memref.assume_alignment %m, 12 : memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<4xi32> to have the same element type}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<4xf32, strided<[2]>> to agree in every offset and stride}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<4xf32, strided<[1], offset: 1>> to agree in every offset}}
  %0 = memref.cast %m : memref<4xf32> to memref<4xf32, strided<[1], offset: 1>>
  return
}

// -----

func.func @f(%m: memref<1x4xf32>) {
  // expected-error @+1 {{needs memref<1x4xf32> and memref<1x4xf32, strided<[9, 1]>> to agree in every offset and}}
  %0 = memref.cast %m : memref<1x4xf32> to memref<1x4xf32, strided<[9, 1]>>
  return
}

// -----

func.func @f(%m: memref<1x4xf32>) {
  // expected-error @+1 {{needs memref<1x4xf32> and memref<?x4xf32, strided<[9, 1]>> to agree in every offset and}}
  %0 = memref.cast %m : memref<1x4xf32> to memref<?x4xf32, strided<[9, 1]>>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<*xf32, 1> to be in one memory space}}
  %0 = memref.cast %m : memref<4xf32> to memref<*xf32, 1>
  return
}

// -----

func.func @f(%m: memref<*xf32>) {
  // expected-error @+1 {{needs a rank on at least one side}}
  %0 = memref.cast %m : memref<*xf32> to memref<*xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{may change only the memory space, but casts memref<4xf32> to memref<?xf32, 1>}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<?xf32, 1>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{may change only the memory space, but casts memref<4xf32> to memref<*xf32, 1>}}
  %0 = memref.memory_space_cast %m : memref<4xf32> to memref<*xf32, 1>
  return
}

// -----

func.func @f() {
  // expected-error @+1 {{needs at least one operand}}
  "memref.distinct_objects"() : () -> ()
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{has memref<?xf32> as result 0, but its list of operands calls for memref<4xf32>}}
  %0 = "memref.distinct_objects"(%m) : (memref<4xf32>) -> memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4xf32>) {
  // expected-error @+1 {{has memref<i8> as result 0, but memref<4xf32> calls for memref<f32>}}
  %0:4 = memref.extract_strided_metadata %m : memref<4xf32> -> memref<i8>, index, index, index
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs a permutation of the 2 dimensions of memref<4x2xf32>}}
  %0 = memref.transpose %m (i, j) -> (i, i) : memref<4x2xf32> to memref<4x4xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs a permutation of the 2 dimensions of memref<4x2xf32>}}
  %0 = memref.transpose %m (i) -> (i) : memref<4x2xf32> to memref<4x2xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{gives memref<2x4xf32, strided<[1, 2]>>, not memref<2x4xf32>}}
  %0 = memref.transpose %m (i, j) -> (j, i) : memref<4x2xf32> to memref<2x4xf32>
  return
}

// -----

func.func @f(%m: memref<?x?xf32>) {
  // expected-error @+1 {{gives memref<?x?xf32, strided<[?, 1]>>, not memref<?x?xf32>}}
  %0 = memref.transpose %m (i, j) -> (i, j) : memref<?x?xf32> to memref<?x?xf32>
  return
}

// -----

func.func @f(%m: memref<8xi8, strided<[2]>>, %n: index) {
  // expected-error @+1 {{needs memref<8xi8, strided<[2]>> to have the default layout}}
  %0 = memref.view %m[%n][] : memref<8xi8, strided<[2]>> to memref<f32>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %n: index) {
  // expected-error @+1 {{needs memref<8xi8> and memref<f32, 1> to be in one memory space}}
  %0 = memref.view %m[%n][] : memref<8xi8> to memref<f32, 1>
  return
}

// -----

func.func @f(%m: memref<8xi8>, %n: index) {
  // expected-error @+1 {{needs 1 dynamic sizes for memref<?xf32>, but has 0}}
  %0 = memref.view %m[%n][] : memref<8xi8> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %s: memref<1xindex>) {
  // expected-error @+1 {{needs memref<8xf32> and memref<8xi32> to have the same element type}}
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<1xindex>) -> memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %s: memref<?xindex>) {
  // expected-error @+1 {{needs a shape of 1 sizes for memref<8xf32>, not memref<?xindex>}}
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<?xindex>) -> memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %s: memref<2xindex>) {
  // expected-error @+1 {{needs a shape of 1 sizes for memref<8xf32>, not memref<2xindex>}}
  %0 = memref.reshape %m(%s) : (memref<8xf32>, memref<2xindex>) -> memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs memref<8xf32> and memref<8xf32, 1> to be in one memory space}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32, 1>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs memref<8xf32> and memref<8xi32> to have the same element type}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{is given the size 4 where memref<8xf32> has 8}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [4], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{is given the offset 1 where memref<8xf32> has 0}}
  %0 = memref.reinterpret_cast %m to offset: [1], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{is given the stride 2 where memref<8xf32> has 1}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [2] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs 1 offsets, but has 2}}
  %0 = memref.reinterpret_cast %m to offset: [0, 0], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{is given the offset ? where memref<8xf32> has 0}}
  %0 = memref.reinterpret_cast %m to offset: [%n], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{is given the size ? where memref<8xf32> has 8}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{is given the stride ? where memref<8xf32> has 1}}
  %0 = memref.reinterpret_cast %m to offset: [0], sizes: [8], strides: [%n] : memref<8xf32> to memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{has the negative offset -1}}
  %0 = memref.reinterpret_cast %m to offset: [-1], sizes: [8], strides: [1] : memref<8xf32> to memref<8xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs 1 offsets, but has 2}}
  %0 = memref.subview %m[0, 0] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{has the negative offset -1}}
  %0 = memref.subview %m[-1] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: -1>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{has the negative size -4}}
  %0 = memref.subview %m[0] [-4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs memref<8xf32> and memref<4xf32, 1> to be in one memory space}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, 1>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs memref<8xf32> and memref<4xi32> to have the same element type}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xi32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<1x4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[1], offset: 1>>, with or without its dimensions of size 1,}}
  %0 = memref.subview %m[1] [4] [1] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[2]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0] [4] [2] : memref<8xf32> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{reaches 8 in dimension 0, whose size is 8}}
  %0 = memref.subview %m[0] [5] [2] : memref<8xf32> to memref<5xf32, strided<[2]>>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{starts at 8 in dimension 0, whose size is 8}}
  %0 = memref.subview %m[8] [%n] [1] : memref<8xf32> to memref<?xf32, strided<[1], offset: 8>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{starts at 8 in dimension 0, whose size is 8}}
  %0 = memref.subview %m[8] [0] [1] : memref<8xf32> to memref<0xf32, strided<[1], offset: 8>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[0]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0] [4] [0] : memref<8xf32> to memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[1], offset: ?>>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32> to memref<4xf32, strided<[?]>>
  return
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{gives memref<1x1xf32, strided<[8, 1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0, 0] [1, 1] [1, 1] : memref<8x8xf32> to memref<1xf32, strided<[3]>>
  return
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{gives memref<1x4xf32, strided<[8, 1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<1x4xf32>
  return
}

// -----

func.func @f(%m: memref<8x8xf32>) {
  // expected-error @+1 {{gives memref<1x4xf32, strided<[8, 1]>>, with or without its dimensions of size 1, not}}
  %0 = memref.subview %m[0, 0] [1, 4] [1, 1] : memref<8x8xf32> to memref<4xf32, strided<[8]>>
  return
}

// -----

func.func @f(%m: memref<8xf32, affine_map<(i) -> (i mod 2)>>) {
  // expected-error @+1 {{needs memref<8xf32, affine_map<(d0) -> (d0 mod 2)>> to have a strided layout}}
  %0 = memref.subview %m[0] [4] [1] : memref<8xf32, affine_map<(i) -> (i mod 2)>> to memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs the collapsed type to have no more dimensions than the other}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<8xf32> into memref<8x1xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs 1 groups of dimensions, but has 2}}
  %0 = memref.collapse_shape %m [[0], [1]] : memref<4x2xf32> into memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs its groups to list each of the 2 expanded dimensions in order}}
  %0 = memref.collapse_shape %m [[1, 0]] : memref<4x2xf32> into memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs its groups to list each of the 2 expanded dimensions in order}}
  %0 = memref.collapse_shape %m [[0]] : memref<4x2xf32> into memref<4xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{has 8 elements in group 0, but 9 once collapsed}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x2xf32> into memref<9xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs collapsed dimension 0 to be dynamic exactly if one in its group is}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x2xf32> into memref<?xf32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{can reshape a scalar only to or from dimensions of size 1}}
  %0 = memref.collapse_shape %m [] : memref<4x2xf32> into memref<f32>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{gives memref<8xf32>, not memref<8xf32, strided<[1]>>}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x2xf32> into memref<8xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<4x2xf32, strided<[3, 1]>>) {
  // expected-error @+1 {{merges dimensions of memref<4x2xf32, strided<[3, 1]>> that are not contiguous}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x2xf32, strided<[3, 1]>> into memref<8xf32, strided<[1]>>
  return
}

// -----

func.func @f(%m: memref<?x1xf32, strided<[?, 7]>>) {
  // expected-error @+1 {{gives memref<?xf32, strided<[?]>>, not memref<?xf32, strided<[5]>>}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<?x1xf32, strided<[?, 7]>> into memref<?xf32, strided<[5]>>
  return
}

// -----

func.func @f(%m: memref<4x?x1xf32, strided<[?, 3, 7]>>) {
  // expected-error @+1 {{gives memref<?xf32, strided<[?]>>, not memref<?xf32, strided<[5]>>}}
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<4x?x1xf32, strided<[?, 3, 7]>> into memref<?xf32, strided<[5]>>
  return
}

// -----

func.func @f(%m: memref<4x?xf32, strided<[?, 1]>>) {
  // expected-error @+1 {{gives memref<?xf32, strided<[?]>>, not memref<?xf32, strided<[5]>>}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<4x?xf32, strided<[?, 1]>> into memref<?xf32, strided<[5]>>
  return
}

// -----

func.func @f(%m: memref<1x4xf32, strided<[9, 1]>>) {
  // expected-error @+1 {{gives memref<4xf32, strided<[1]>>, not memref<4xf32, strided<[5]>>}}
  %0 = memref.collapse_shape %m [[0, 1]] : memref<1x4xf32, strided<[9, 1]>> into memref<4xf32, strided<[5]>>
  return
}

// -----

func.func @f(%m: memref<4x1x2xf32, strided<[2, 9, 1]>>) {
  // expected-error @+1 {{gives memref<8xf32, strided<[1]>>, not memref<8xf32, strided<[5]>>}}
  %0 = memref.collapse_shape %m [[0, 1, 2]] : memref<4x1x2xf32, strided<[2, 9, 1]>> into memref<8xf32, strided<[5]>>
  return
}

// -----

func.func @f(%m: memref<4x2xf32>) {
  // expected-error @+1 {{needs the collapsed type to have no more dimensions than the other}}
  %0 = memref.expand_shape %m [[0]] output_shape [8] : memref<4x2xf32> into memref<8xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{gives memref<4x2xf32>, not memref<4x2xf32, 1>}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4, 2] : memref<8xf32> into memref<4x2xf32, 1>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs 2 output sizes, but has 1}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [4] : memref<8xf32> into memref<4x2xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>) {
  // expected-error @+1 {{needs output size 0 to be 4, as in its result}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [2, 4] : memref<8xf32> into memref<4x2xf32>
  return
}

// -----

func.func @f(%m: memref<8xf32>, %n: index) {
  // expected-error @+1 {{needs output size 0 to be 4, as in its result}}
  %0 = memref.expand_shape %m [[0, 1]] output_shape [%n, 2] : memref<8xf32> into memref<4x2xf32>
  return
}

// -----

func.func @f(%m: memref<f32, strided<[], offset: 2>>) {
  // expected-error @+1 {{gives memref<1x1xf32, strided<[1, 1], offset: 2>>, not memref<1x1xf32>}}
  %0 = memref.expand_shape %m [] output_shape [1, 1] : memref<f32, strided<[], offset: 2>> into memref<1x1xf32>
  return
}
