// RUN: opt

memref.global "private" constant @table : memref<2xi32> = dense<[1, 2]> {alignment = 16 : i64}
memref.global @scratch : memref<f32> = uninitialized
memref.global "public" @external : memref<4x4xf16, 1>

func.func @allocation(%n: index) {
  %0 = memref.alloc(%n)[%n] {alignment = 64} : memref<?x4xf32, affine_map<(i, j)[s] -> (i + s, j)>>
  %1 = memref.alloca(%n) {alignment = 8} : memref<?xi8>
  %2 = memref.realloc %1(%n) {alignment = 8} : memref<?xi8> to memref<?xi8>
  %3 = memref.realloc %2 : memref<?xi8> to memref<9xi8>
  memref.dealloc %3 : memref<9xi8>
  %4 = memref.alloca_scope -> index {
    memref.alloca_scope.return %n : index
  } {note}
  memref.alloca_scope {
  }
  %5 = memref.get_global @table : memref<2xi32>
  return
}

func.func @access(%m: memref<?x4xf32>, %any: memref<*xf32>, %tag: memref<1xi32>, %i: index) {
  %0 = memref.load %m[%i, %i] {alignment = 4, nontemporal = true} : memref<?x4xf32>
  memref.store %0, %m[%i, %i] {nontemporal = false} : memref<?x4xf32>
  memref.copy %m, %any : memref<?x4xf32> to memref<*xf32>
  memref.prefetch %m[%i, %i], write, locality<2>, instr : memref<?x4xf32>
  memref.prefetch %tag[%i], read, locality<0>, data : memref<1xi32>
  %1 = memref.atomic_rmw maxnumf %0, %m[%i, %i] : (f32, memref<?x4xf32>) -> f32
  %2 = memref.generic_atomic_rmw %m[%i, %i] : memref<?x4xf32> {
  ^update(%old: f32):
    memref.atomic_yield %old : f32
  } {note}
  memref.dma_start %m[%i, %i], %m[%i, %i], %i, %tag[%i], %i, %i : memref<?x4xf32>, memref<?x4xf32>, memref<1xi32>
  memref.dma_start %tag[%i], %tag[%i], %i, %tag[%i] : memref<1xi32>, memref<1xi32>, memref<1xi32>
  memref.dma_wait %tag[%i], %i : memref<1xi32>
  %3 = memref.dim {note} %m, %i : memref<?x4xf32>
  %4 = memref.rank %any : memref<*xf32>
  %5 = memref.extract_aligned_pointer_as_index %any : memref<*xf32> -> index
  %6:6 = memref.extract_strided_metadata %m : memref<?x4xf32> -> memref<f32>, index, index, index, index, index
  return
}

func.func @views(%m: memref<8x6xf32>, %bytes: memref<64xi8>, %shape: memref<3xindex>, %i: index) {
  %0 = memref.cast %m : memref<8x6xf32> to memref<?x6xf32, strided<[?, 1], offset: ?>>
  %1 = memref.memory_space_cast %m : memref<8x6xf32> to memref<8x6xf32, 3>
  %2 = memref.assume_alignment %m, 32 : memref<8x6xf32>
  %3:2 = memref.distinct_objects %m, %bytes : memref<8x6xf32>, memref<64xi8>
  %4 = memref.subview %m[%i, 1] [1, 3] [1, 2] : memref<8x6xf32> to memref<3xf32, strided<[2], offset: ?>>
  %5 = memref.reinterpret_cast %m to offset: [%i], sizes: [2, %i], strides: [%i, 1]
    : memref<8x6xf32> to memref<2x?xf32, strided<[?, 1], offset: ?>>
  %6 = memref.transpose %m (i, j) -> (j, i) {note} : memref<8x6xf32> to memref<6x8xf32, strided<[1, 6]>>
  %7 = memref.collapse_shape %m [[0, 1]] : memref<8x6xf32> into memref<48xf32>
  %8 = memref.expand_shape %0 [[0, 1], [2]] output_shape [%i, 2, 6]
    : memref<?x6xf32, strided<[?, 1], offset: ?>> into memref<?x2x6xf32, strided<[?, ?, 1], offset: ?>>
  %9 = memref.reshape %m(%shape) : (memref<8x6xf32>, memref<3xindex>) -> memref<?x?x?xf32>
  %10 = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?x2xf32>
  return
}
