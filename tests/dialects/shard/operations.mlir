// RUN: opt

shard.grid @g(shape = 2x3)
func.func @operations(%l: i64, %x: index, %t: tensor<4x6xf32>, %m: memref<4x6xf32>, %sh: !shard.sharding) {
  %0:2 = shard.grid_shape @g : index, index
  %1 = shard.process_multi_index on @g axes = [1] : index
  %2 = shard.process_linear_index on @g : index
  %3:2 = shard.neighbors_linear_indices on @g[%x, %x] split_axes = [1] : index, index
  %4 = shard.sharding @g split_axes = [[0], []] halo_sizes = [1, %l] : !shard.sharding
  %5 = shard.sharding @g split_axes = [[0]] sharded_dims_offsets = [0, 1, 4] : !shard.sharding
  %6 = shard.get_sharding %t : tensor<4x6xf32> -> !shard.sharding
  %7:2 = shard.shard_shape dims = [4, %x] sharding = %sh device = [%x, 1] : index, index
  %8 = shard.shard %t to %sh annotate_for_users : tensor<4x6xf32>
  %9 = shard.all_gather %t on @g grid_axes = [1] gather_axis = 0 : tensor<4x6xf32> -> tensor<12x6xf32>
  %10 = shard.all_reduce %m on @g grid_axes = [0, 1] reduction = max : memref<4x6xf32> -> memref<4x6xf64>
  %11 = shard.all_reduce %t on @g : tensor<4x6xf32> -> tensor<4x6xf32>
  %12 = shard.all_slice %t on @g grid_axes = [1] slice_axis = 1 : tensor<4x6xf32> -> tensor<4x2xf32>
  %13 = shard.all_to_all %t on @g grid_axes = [0] split_axis = 0 concat_axis = 1 : tensor<4x6xf32> -> tensor<2x12xf32>
  %14 = shard.broadcast %t on @g grid_axes = [0, 1] root = [1, %x] : (tensor<4x6xf32>, index) -> tensor<4x6xf32>
  %15 = shard.gather %t on @g grid_axes = [0] gather_axis = 1 root = [1] : (tensor<4x6xf32>) -> tensor<4x12xf32>
  %16 = shard.recv %t on @g grid_axes = [0] source = [%x] : (tensor<4x6xf32>, index) -> tensor<4x6xf32>
  %17 = shard.recv %t on @g grid_axes = [0] : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %18 = shard.reduce %t on @g grid_axes = [0] reduction = product root = [0] : (tensor<4x6xf32>) -> tensor<4x6xf64>
  %19 = shard.reduce_scatter %t on @g grid_axes = [0] reduction = min scatter_axis = 0 : tensor<4x6xf32> -> tensor<2x6xf64>
  %20 = shard.scatter %t on @g grid_axes = [1] scatter_axis = 1 root = [2] : (tensor<4x6xf32>) -> tensor<4x2xf32>
  %21 = shard.send %t on @g grid_axes = [1] destination = [2] : (tensor<4x6xf32>) -> tensor<4x6xf32>
  %22 = shard.shift %t on @g grid_axes = [1] shift_axis = 1 offset = -2 rotate : tensor<4x6xf32> -> tensor<4x6xf32>
  %23 = shard.update_halo %m on @g split_axes = [[0]] halo_sizes = [2, %l] : memref<4x6xf32>
  return
}
