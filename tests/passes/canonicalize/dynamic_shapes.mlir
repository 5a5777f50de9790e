// RUN: opt --canonicalize
// DIFFERS: mlir-opt takes equal types for equal shapes, and makes invalid IR of the last functions.

// A dynamic size of 1 stretches to the other operand's size, so none of these is its first operand.
func.func @neutral_operands_still_broadcast(%a: tensor<?xi32>, %c: tensor<?xi1>, %b: tensor<?xi32>) -> (tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>) {
  %zeros = "tosa.const"() {values = dense<0> : tensor<3xi32>} : () -> tensor<3xi32>
  %ones = "tosa.const"() {values = dense<1> : tensor<3xi32>} : () -> tensor<3xi32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>
  %true = "tosa.const"() {values = dense<true> : tensor<1xi1>} : () -> tensor<1xi1>
  %0 = tosa.add %a, %zeros : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  %1 = tosa.sub %a, %zeros : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  %2 = tosa.mul %a, %ones, %shift : (tensor<?xi32>, tensor<3xi32>, tensor<1xi8>) -> tensor<?xi32>
  %3 = tosa.intdiv %a, %ones : (tensor<?xi32>, tensor<3xi32>) -> tensor<?xi32>
  %4 = tosa.select %c, %a, %a : (tensor<?xi1>, tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  %5 = tosa.select %true, %a, %b : (tensor<1xi1>, tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %0, %1, %2, %3, %4, %5 : tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>, tensor<?xi32>
}

func.func @sizes_of_one_stretch_nothing(%a: tensor<?x3xi32>) -> tensor<?x3xi32> {
  %zeros = "tosa.const"() {values = dense<0> : tensor<1x3xi32>} : () -> tensor<1x3xi32>
  %0 = tosa.add %a, %zeros : (tensor<?x3xi32>, tensor<1x3xi32>) -> tensor<?x3xi32>
  return %0 : tensor<?x3xi32>
}

// No elements are no evidence of a size.
func.func @empty_tensors_regroup_freely(%t: tensor<?x0xf32>, %n: index) -> tensor<?x0xf32> {
  %flat = tensor.collapse_shape %t [[0, 1]] : tensor<?x0xf32> into tensor<?xf32>
  %r = tensor.expand_shape %flat [[0, 1]] output_shape [%n, 0] : tensor<?xf32> into tensor<?x0xf32>
  return %r : tensor<?x0xf32>
}

func.func @an_unpack_may_drop_the_end(%t: tensor<?xf32>, %packed: tensor<?x4xf32>, %shorter: tensor<?xf32>) -> tensor<?xf32> {
  %p = linalg.pack %t inner_dims_pos = [0] inner_tiles = [4] into %packed : tensor<?xf32> -> tensor<?x4xf32>
  %u = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [4] into %shorter : tensor<?x4xf32> -> tensor<?xf32>
  return %u : tensor<?xf32>
}

func.func @one_side_of_a_transpose_is_static(%x: memref<?x?xf32>, %y: memref<3x?xf32>) {
  %vague = memref.cast %y : memref<3x?xf32> to memref<?x?xf32>
  linalg.transpose ins(%x : memref<?x?xf32>) outs(%vague : memref<?x?xf32>) permutation = [1, 0]
  return
}

func.func @both_sides_are(%x: memref<2x3xf32>, %y: memref<3x2xf32>) {
  %from = memref.cast %x : memref<2x3xf32> to memref<?x?xf32>
  %to = memref.cast %y : memref<3x2xf32> to memref<?x?xf32>
  linalg.transpose ins(%from : memref<?x?xf32>) outs(%to : memref<?x?xf32>) permutation = [1, 0]
  return
}

func.func @hidden_sizes_disagree(%x: tensor<3xf32>, %y: tensor<4xf32>) -> tensor<?xf32> {
  %from = tensor.cast %x : tensor<3xf32> to tensor<?xf32>
  %to = tensor.cast %y : tensor<4xf32> to tensor<?xf32>
  %r = linalg.exp ins(%from : tensor<?xf32>) outs(%to : tensor<?xf32>) -> tensor<?xf32>
  return %r : tensor<?xf32>
}

func.func @hidden_sizes_do_not_fit_the_tiles(%x: tensor<7xf32>, %packed: tensor<?x4xf32>) -> tensor<?x4xf32> {
  %from = tensor.cast %x : tensor<7xf32> to tensor<?xf32>
  %p = linalg.pack %from inner_dims_pos = [0] inner_tiles = [4] into %packed : tensor<?xf32> -> tensor<?x4xf32>
  return %p : tensor<?x4xf32>
}

func.func @a_hidden_size_is_less_than_a_slice(%part: tensor<5xf32>, %t: tensor<4xf32>, %n: index) -> tensor<?xf32> {
  %whole = tensor.cast %t : tensor<4xf32> to tensor<?xf32>
  %r = scf.forall (%i) in (%n) shared_outs(%shared = %whole) -> tensor<?xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %shared[0] [5] [1] : tensor<5xf32> into tensor<?xf32>
    }
  }
  return %r : tensor<?xf32>
}

func.func @a_mask_has_no_room_for_a_cast(%v: vector<4xf32>, %t: tensor<8xf32>, %i: index, %mask: vector<4xi1>) -> tensor<?xf32> {
  %whole = tensor.cast %t : tensor<8xf32> to tensor<?xf32>
  %r = vector.mask %mask { vector.transfer_write %v, %whole[%i] : vector<4xf32>, tensor<?xf32> } : vector<4xi1> -> tensor<?xf32>
  return %r : tensor<?xf32>
}
