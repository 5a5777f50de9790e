// RUN: opt --split-input-file --verify-diagnostics

// expected-error @+1 {{needs at least one axis}}
"shard.grid"() <{shape = array<i64>, sym_name = "g"}> : () -> ()

// -----

// expected-error @+1 {{cannot have a negative size}}
shard.grid @g(shape = 2x-1)
func.func @f() {
  %0:2 = shard.grid_shape @g : index, index
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{which is no grid}}
  %0:2 = shard.grid_shape @f : index, index
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{which is no grid}}
  %0 = shard.process_linear_index on @f : index
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{needs axes that are distinct and not negative}}
  %0 = shard.process_multi_index on @g axes = [-1] : index
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%l: i64) {
  // expected-error @+1 {{needs axes that are distinct and not negative}}
  %0 = shard.sharding @g split_axes = [[-1], []] halo_sizes = [1, %l] : !shard.sharding
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{names an axis that a grid of rank}}
  %0 = shard.process_multi_index on @g axes = [5] : index
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{names an axis that a grid of rank}}
  %0 = shard.sharding @g split_axes = [[3]] sharded_dims_offsets = [3, 1, 4] : !shard.sharding
  return
}

// -----

shard.grid @g(shape = 2x3)
// expected-error @+1 {{gives one result for each of}}
%0 = shard.grid_shape @g : index

// -----

shard.grid @g(shape = 1)
// expected-error @+1 {{cannot have both halos and offsets}}
%0 = shard.sharding @g split_axes = [[0]] halo_sizes = [1, 1] sharded_dims_offsets = [0, 1] : !shard.sharding

// -----

shard.grid @g(shape = 2)
// expected-error @+1 {{needs two halo sizes for each split dimension}}
%0 = shard.sharding @g split_axes = [[0]] halo_sizes = [1] : !shard.sharding

// -----

shard.grid @g(shape = ?)
// expected-error @+1 {{can have offsets only on a grid of static shape}}
%0 = shard.sharding @g split_axes = [[0]] sharded_dims_offsets = [0, 1] : !shard.sharding

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{has too few offsets}}
  %0 = shard.sharding @g split_axes = [[1]] sharded_dims_offsets = [0, 1, 4] : !shard.sharding
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f() {
  // expected-error @+1 {{needs offsets that do not decrease}}
  %0 = shard.sharding @g split_axes = [[0]] sharded_dims_offsets = [3, 1, 4] : !shard.sharding
  return
}

// -----

  "shard.grid"() <{shape = array<i64: 2, 3>, sym_name = "g"}> : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: tensor<4x6xf32>):
    // expected-error @+1 {{needs a coordinate of `}}
    %0 = "shard.gather"(%arg0) <{gather_axis = 1 : index, grid = @g, root = array<i64: 1>}> : (tensor<4x6xf32>) -> tensor<4x12xf32>
    "func.return"() : () -> ()
  }) : () -> ()

// -----

  "shard.grid"() <{shape = array<i64: 2, 3>, sym_name = "g"}> : () -> ()
  "func.func"() <{function_type = (tensor<4x6xf32>) -> (), sym_name = "f"}> ({
  ^bb0(%arg0: tensor<4x6xf32>):
    // expected-error @+1 {{needs a coordinate of `}}
    %0 = "shard.scatter"(%arg0) <{grid = @g, root = array<i64: 2>, scatter_axis = 1 : index}> : (tensor<4x6xf32>) -> tensor<4x2xf32>
    "func.return"() : () -> ()
  }) : () -> ()

// -----

shard.grid @g(shape = 2x0)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{on an axis of}}
  %0 = shard.send %t on @g grid_axes = [1] destination = [2] : (tensor<4x6xf32>) -> tensor<4x6xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{on an axis of}}
  %0 = shard.gather %t on @g grid_axes = [0] gather_axis = 2 root = [2] : (tensor<4x6xf32>) -> tensor<4x12xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{` to be below}}
  %0 = shard.all_slice %t on @g grid_axes = [1] slice_axis = 3 : tensor<4x6xf32> -> tensor<4x2xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{` to be below}}
  %0 = shard.all_gather %t on @g grid_axes = [1] gather_axis = 3 : tensor<4x6xf32> -> tensor<12x6xf32>
  return
}

// -----

shard.grid @g(shape = 5x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{gives the size}}
  %0 = shard.all_slice %t on @g grid_axes = [1] slice_axis = 1 : tensor<4x6xf32> -> tensor<4x5xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{gives the size}}
  %0 = shard.all_gather %t on @g grid_axes = [1] gather_axis = 0 : tensor<4x6xf32> -> tensor<1x6xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x1xf32>) {
  // expected-error @+1 {{cannot split}}
  %0 = shard.all_slice %t on @g grid_axes = [1] slice_axis = 1 : tensor<4x1xf32> -> tensor<4x2xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{cannot split}}
  %0 = shard.scatter %t on @g grid_axes = [1] scatter_axis = 0 root = [2] : (tensor<4x6xf32>) -> tensor<4x2xf32>
  return
}

// -----

shard.grid @g(shape = 2x3)
func.func @f(%t: tensor<4x6xf32>) {
  // expected-error @+1 {{among its `grid_axes`}}
  %0 = shard.shift %t on @g grid_axes = [0] shift_axis = 1 offset = -2 rotate : tensor<4x6xf32> -> tensor<4x6xf32>
  return
}
