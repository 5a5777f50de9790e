// RUN: run --input 3xindex=2,1,5 --input 2xindex=4,1 --input index=-1
func.func @main(%a: tensor<3xindex>, %b: tensor<2xindex>, %back: index)
    -> (!shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape, index, index, !shape.size, index, i1, i1, i1, i1) {
  %joint = shape.broadcast %a, %b : tensor<3xindex>, tensor<2xindex> -> !shape.shape
  %both = shape.concat %a, %b : tensor<3xindex>, tensor<2xindex> -> !shape.shape
  %head, %tail = "shape.split_at"(%a, %back) : (tensor<3xindex>, index) -> (!shape.shape, !shape.shape)
  %three = shape.const_size 3
  %threes = shape.from_extents %three, %three, %three : !shape.size, !shape.size, !shape.size
  %least = shape.min %joint, %threes : !shape.shape, !shape.shape -> !shape.shape
  %rank = shape.rank %a : tensor<3xindex> -> index
  %count = shape.num_elements %a : tensor<3xindex> -> index
  %fourth = shape.get_extent %both, %three : !shape.shape, !shape.size -> !shape.size
  %floor = shape.div %back, %three : index, !shape.size -> !shape.size
  %scaled = shape.mul %floor, %fourth : !shape.size, !shape.size -> !shape.size
  %sum = shape.reduce(%a, %back) : tensor<3xindex> -> index {
  ^bb0(%axis: index, %size: index, %total: index):
    %0 = shape.add %size, %total : index, index -> index
    shape.yield %0 : index
  }
  %expected = shape.const_shape [2, 4, 5] : tensor<3xindex>
  %padded = shape.const_shape [1, 4, 1] : tensor<3xindex>
  %is_expected = shape.shape_eq %joint, %expected : !shape.shape, tensor<3xindex>
  %is_padded = shape.shape_eq %b, %padded : tensor<2xindex>, tensor<3xindex>
  %fits = shape.is_broadcastable %a, %b : tensor<3xindex>, tensor<2xindex>
  %all_fit = shape.is_broadcastable %a, %b, %threes : tensor<3xindex>, tensor<2xindex>, !shape.shape
  return %joint, %both, %head, %tail, %least, %rank, %count, %scaled, %sum, %is_expected, %is_padded, %fits, %all_fit
      : !shape.shape, !shape.shape, !shape.shape, !shape.shape, !shape.shape, index, index, !shape.size, index, i1, i1, i1, i1
}
