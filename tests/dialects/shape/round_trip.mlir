// RUN: opt
module attributes {shape.lib = @library} {
  shape.function_library @library attributes {note} {
    func @same(%arg0: !shape.value_shape) -> !shape.shape {
      %0 = shape_of %arg0 : !shape.value_shape -> !shape.shape
      return %0 : !shape.shape
    }
    func private @declared(index)
  } mapping {math.exp = @same}
  func.func @sizes(%arg0: !shape.size, %arg1: index, %arg2: memref<?xf32>) {
    %c3 = shape.const_size 3
    %c-1 = shape.const_size -1 {note}
    %0 = shape.add %arg0, %arg1 : !shape.size, index -> !shape.size
    %1 = shape.mul %arg1, %arg1 : index, index -> index
    %2 = shape.div %arg1, %arg1 : index, index -> !shape.size
    %3 = shape.max %arg0, %c3 : !shape.size, !shape.size -> !shape.size
    %4 = shape.meet %arg0, %arg1, error = "differ" : !shape.size, index -> !shape.size
    %5 = shape.index_to_size %arg1
    %6 = shape.size_to_index %arg0 : !shape.size
    %7 = shape.dim %arg2, %arg0 : memref<?xf32>, !shape.size -> index
    %8 = "shape.debug_print"(%arg0) : (!shape.size) -> !shape.size
    %9 = shape.from_extents %arg0, %arg1 : !shape.size, index
    return
  }
  func.func @shapes(%arg0: !shape.shape, %arg1: tensor<?xindex>, %arg2: tensor<?x2xf32>, %arg3: tensor<2xi32>, %arg4: index) {
    %0 = shape.const_shape [] : !shape.shape
    %1 = shape.const_shape  {note}[2, 3] : tensor<2xindex>
    %2 = shape.shape_of %arg2 : tensor<?x2xf32> -> tensor<?xindex>
    %3 = shape.broadcast %arg0, %arg1 {error = "differ"} : !shape.shape, tensor<?xindex> -> !shape.shape
    %4 = shape.any %1, %2 : tensor<2xindex>, tensor<?xindex> -> tensor<2xindex>
    %5 = shape.concat %1, %2 : tensor<2xindex>, tensor<?xindex> -> tensor<?xindex>
    %head, %tail = "shape.split_at"(%arg0, %arg4) : (!shape.shape, index) -> (!shape.shape, !shape.shape)
    %6 = shape.min %arg0, %0 : !shape.shape, !shape.shape -> !shape.shape
    %7 = shape.meet %1, %2 : tensor<2xindex>, tensor<?xindex> -> tensor<2xindex>
    %8 = shape.rank %arg1 : tensor<?xindex> -> index
    %9 = shape.num_elements %arg0 : !shape.shape -> !shape.size
    %10 = shape.get_extent %arg1, %arg4 : tensor<?xindex>, index -> index
    %11 = shape.from_extent_tensor %arg1 : tensor<?xindex>
    %12 = shape.to_extent_tensor %arg0 : !shape.shape -> tensor<3xindex>
    %13 = shape.value_as_shape %arg3 : tensor<2xi32> -> !shape.shape
    %14 = shape.with_shape %arg2, %1 : tensor<?x2xf32>, tensor<2xindex>
    %15 = shape.value_of %14 : tensor<?x2xf32>
    %16 = shape.reduce(%arg1, %arg4) : tensor<?xindex> -> index {
    ^bb0(%arg5: index, %arg6: index, %arg7: index):
      %17 = shape.add %arg6, %arg7 : index, index -> index
      shape.yield %17 : index
    } {note}
    return
  }
  func.func @constraints(%arg0: !shape.shape, %arg1: tensor<?xindex>) {
    %0 = shape.shape_eq %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %1 = shape.is_broadcastable %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %2 = shape.cstr_eq %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %3 = shape.cstr_broadcastable %arg0, %arg1 : !shape.shape, tensor<?xindex>
    %4 = shape.cstr_require %0, "equal"
    %5 = shape.const_witness true
    %6 = shape.assuming_all %2, %3, %4, %5
    %7 = shape.assuming %6 -> (i1) {
      shape.assuming_yield %1 : i1
    }
    shape.assuming %6 {
    } {note}
    return
  }
}
