// RUN: opt --split-input-file --canonicalize

#columns = #sparse_tensor.encoding<{map = (i, j) -> (j : dense, i : compressed)}>
func.func @levels(%t: tensor<3x8xf32, #columns>, %i: index, %j: index) -> (index, index, index, tensor<3x8xf32, #columns>) {
  %zero = arith.constant 0 : index
  %size = sparse_tensor.lvl %t, %zero : tensor<3x8xf32, #columns>
  %at:2 = sparse_tensor.crd_translate dim_to_lvl [%i, %j] as #columns : index, index
  %same = sparse_tensor.convert %t : tensor<3x8xf32, #columns> to tensor<3x8xf32, #columns>
  return %size, %at#0, %at#1, %same : index, index, index, tensor<3x8xf32, #columns>
}

// -----

#list = #sparse_tensor.encoding<{map = (i, j) -> (i : compressed(nonunique), j : singleton(soa))}>
func.func @unused_coordinate(%space: !sparse_tensor.iter_space<#list, lvls = 0 to 2>, %start: index) -> index {
  %total = sparse_tensor.iterate %it in %space at(%row, %column) iter_args(%sum = %start) : !sparse_tensor.iter_space<#list, lvls = 0 to 2> -> index {
    %next = arith.addi %sum, %column : index
    sparse_tensor.yield %next : index
  }
  return %total : index
}
