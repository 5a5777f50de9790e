// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @bitcast_width(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs the elements of tensor<4xf32> and tensor<4xi16> to be equally wide}}
  %0 = tensor.bitcast %t4 : tensor<4xf32> to tensor<4xi16>
  return
}

// -----

func.func @bitcast_shape(%t4: tensor<4xf32>) {
  // expected-error @+1 {{cannot change the shape of tensor<4xf32> to that of tensor<5xi32>}}
  %0 = tensor.bitcast %t4 : tensor<4xf32> to tensor<5xi32>
  return
}

// -----

func.func @cast_element(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xf32> and tensor<4xi32> to have the same element type}}
  %0 = tensor.cast %t4 : tensor<4xf32> to tensor<4xi32>
  return
}

// -----

func.func @cast_shape(%t4: tensor<4xf32>) {
  // expected-error @+1 {{cannot change the shape of tensor<4xf32> to that of tensor<?x4xf32>}}
  %0 = tensor.cast %t4 : tensor<4xf32> to tensor<?x4xf32>
  return
}

// -----

func.func @dim_of_scalar(%t: tensor<f32>, %i: index) {
  // expected-error @+1 {{needs operand `source` to be a tensor whose rank is not 0, not tensor<f32>}}
  %0 = tensor.dim %t, %i : tensor<f32>
  return
}

// -----

func.func @collapse_unranked(%tu: tensor<*xf32>) {
  // expected-error @+1 {{needs ranked tensors}}
  %0 = tensor.collapse_shape %tu [[0]] : tensor<*xf32> into tensor<?xf32>
  return
}

// -----

func.func @collapse_empty_group(%t1x4: tensor<1x4xf32>) {
  // expected-error @+1 {{has an empty group of dimensions}}
  %0 = tensor.collapse_shape %t1x4 [[], [0, 1]] : tensor<1x4xf32> into tensor<1x4xf32>
  return
}

// -----

func.func @collapse_size(%t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{has 8 elements in group 0, but 9 once collapsed}}
  %0 = tensor.collapse_shape %t2x4 [[0, 1]] : tensor<2x4xf32> into tensor<9xf32>
  return
}

// -----

func.func @collapse_element(%t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs tensor<8xi32> and tensor<2x4xf32> to have the same element type}}
  %0 = tensor.collapse_shape %t2x4 [[0, 1]] : tensor<2x4xf32> into tensor<8xi32>
  return
}

// -----

func.func @expand_sizes(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs 2 output sizes, but has 1}}
  %0 = tensor.expand_shape %t4 [[0, 1]] output_shape [4] : tensor<4xf32> into tensor<2x2xf32>
  return
}

// -----

func.func @concat_nothing() {
  // expected-error @+1 {{needs at least one input}}
  %0 = "tensor.concat"() <{dim = 0}> : () -> tensor<4xf32>
  return
}

// -----

func.func @concat_rank(%t4: tensor<4xf32>, %t2x4: tensor<2x4xf32>) {
  // expected-error @+1 {{needs its inputs to have the rank of tensor<?xf32>}}
  %0 = tensor.concat dim(0) %t4, %t2x4 : (tensor<4xf32>, tensor<2x4xf32>) -> tensor<?xf32>
  return
}

// -----

func.func @concat_element(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xf32> and tensor<4xi32> to have the same element type}}
  %0 = tensor.concat dim(0) %t4 : (tensor<4xf32>) -> tensor<4xi32>
  return
}

// -----

func.func @concat_dimension(%t4: tensor<4xf32>) {
  // expected-error @+1 {{joins along dimension 1, which tensor<4xf32> lacks}}
  %0 = tensor.concat dim(1) %t4 : (tensor<4xf32>) -> tensor<4xf32>
  return
}

// -----

func.func @concat_inputs(%t2x4: tensor<2x4xf32>, %t3x4: tensor<3x4xf32>) {
  // expected-error @+1 {{has inputs that differ in dimension 0}}
  %0 = tensor.concat dim(1) %t2x4, %t3x4 : (tensor<2x4xf32>, tensor<3x4xf32>) -> tensor<?x8xf32>
  return
}

// -----

func.func @concat_result(%t4: tensor<4xf32>) {
  // expected-error @+1 {{gives size 8 in dimension 0, unlike tensor<9xf32>}}
  %0 = tensor.concat dim(0) %t4, %t4 : (tensor<4xf32>, tensor<4xf32>) -> tensor<9xf32>
  return
}

// -----

func.func @empty_sizes() {
  // expected-error @+1 {{needs 1 dynamic sizes for tensor<?xf32>, but has 0}}
  %0 = tensor.empty() : tensor<?xf32>
  return
}

// -----

func.func @splat_sizes(%f: f32, %n: index) {
  // expected-error @+1 {{needs 0 dynamic sizes for tensor<4xf32>, but has 1}}
  %0 = tensor.splat %f[%n] : tensor<4xf32>
  return
}

// -----

func.func @extract_indices(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs 1 indices for tensor<4xf32>, but has 0}}
  %0 = tensor.extract %t4[] : tensor<4xf32>
  return
}

// -----

func.func @insert_indices(%f: f32, %t4: tensor<4xf32>, %i: index, %j: index) {
  // expected-error @+1 {{needs 1 indices for tensor<4xf32>, but has 2}}
  %0 = tensor.insert %f into %t4[%i, %j] : tensor<4xf32>
  return
}

// -----

func.func @from_elements_count(%f: f32) {
  // expected-error @+1 {{has 1 elements, which is not the size of tensor<2xf32>}}
  %0 = tensor.from_elements %f : tensor<2xf32>
  return
}

// -----

func.func @slice_lists(%t4: tensor<4xf32>) {
  // expected-error @+1 {{needs 1 offsets, but has 2}}
  %0 = tensor.extract_slice %t4[0, 0] [1] [1] : tensor<4xf32> to tensor<1xf32>
  return
}

// -----

func.func @slice_type(%t4: tensor<4xf32>) {
  // expected-error @+1 {{has sizes that do not give tensor<3xf32>, even with dimensions of size 1 left out}}
  %0 = tensor.extract_slice %t4[0] [2] [1] : tensor<4xf32> to tensor<3xf32>
  return
}

// -----

func.func @slice_element(%t2_i32: tensor<2xi32>, %t4: tensor<4xf32>) {
  // expected-error @+1 {{needs tensor<4xf32> and tensor<2xi32> to have the same element type}}
  %0 = tensor.insert_slice %t2_i32 into %t4[0] [2] [1] : tensor<2xi32> into tensor<4xf32>
  return
}

// -----

func.func @slice_bounds(%t2: tensor<2xf32>, %t4: tensor<4xf32>) {
  // expected-error @+1 {{reaches 4 in dimension 0, whose size is 4}}
  %0 = tensor.insert_slice %t2 into %t4[1] [2] [3] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----

func.func @parallel_slice_alone(%t2: tensor<2xf32>, %t4: tensor<4xf32>) {
  // expected-error @+1 {{must stand directly in 'scf.forall.in_parallel'}}
  tensor.parallel_insert_slice %t2 into %t4[0] [2] [1] : tensor<2xf32> into tensor<4xf32>
  return
}

// -----

func.func @gather_nothing(%t4: tensor<4xf32>, %t3x0_index: tensor<3x0xindex>) {
  // expected-error @+1 {{needs a dimension to index}}
  %0 = tensor.gather %t4[%t3x0_index] gather_dims([]) : (tensor<4xf32>, tensor<3x0xindex>) -> tensor<3x4xf32>
  return
}

// -----

func.func @gather_order(%t2x4: tensor<2x4xf32>, %t3x2_index: tensor<3x2xindex>) {
  // expected-error @+1 {{needs rising dimensions of tensor<2x4xf32>, not [1, 0]}}
  %0 = tensor.gather %t2x4[%t3x2_index] gather_dims([1, 0]) : (tensor<2x4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_indices(%t4: tensor<4xf32>, %t3x2_index: tensor<3x2xindex>) {
  // expected-error @+1 {{needs the last dimension of its indices to have size 1}}
  %0 = tensor.gather %t4[%t3x2_index] gather_dims([0]) : (tensor<4xf32>, tensor<3x2xindex>) -> tensor<3xf32>
  return
}

// -----

func.func @gather_result(%t4: tensor<4xf32>, %t3x1_index: tensor<3x1xindex>) {
  // expected-error @+1 {{needs its parts to be tensor<3x1xf32> or tensor<3xf32>, not tensor<4xf32>}}
  %0 = tensor.gather %t4[%t3x1_index] gather_dims([0]) : (tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @scatter_repeats(%t3: tensor<3xf32>, %t4: tensor<4xf32>, %t3x1_index: tensor<3x1xindex>) {
  // expected-error @+1 {{needs `unique`, the promise that no coordinate repeats}}
  %0 = tensor.scatter %t3 into %t4[%t3x1_index] scatter_dims([0]) : (tensor<3xf32>, tensor<4xf32>, tensor<3x1xindex>) -> tensor<4xf32>
  return
}

// -----

func.func @generate_sizes(%f: f32) {
  // expected-error @+1 {{needs 1 dynamic sizes for tensor<?xf32>, but has 0}}
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<?xf32>
  return
}

// -----

func.func @generate_argument_count(%f: f32) {
  // expected-error @+1 {{needs 2 indices for tensor<2x2xf32>, but has 1}}
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<2x2xf32>
  return
}

// -----

func.func @generate_argument_type(%f: f32) {
  // expected-error @+1 {{needs its region to take only indices}}
  %0 = tensor.generate {
  ^bb0(%x: i32):
    tensor.yield %f : f32
  } : tensor<2xf32>
  return
}

// -----

func.func @generate_element(%f: f32) {
  // expected-error @+1 {{needs its region to yield i32}}
  %0 = tensor.generate {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<2xi32>
  return
}

// -----

func.func @pad_lists(%t4: tensor<4xf32>, %f: f32) {
  // expected-error @+1 {{needs 1 low paddings, but has 2}}
  %0 = tensor.pad %t4 low[1, 1] high[1] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<4xf32> to tensor<6xf32>
  return
}

// -----

func.func @pad_rank(%t4: tensor<4xf32>, %f: f32) {
  // expected-error @+1 {{needs its result to have rank 1}}
  %0 = tensor.pad %t4 low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<4xf32> to tensor<6x1xf32>
  return
}

// -----

func.func @pad_size(%t4: tensor<4xf32>, %f: f32) {
  // expected-error @+1 {{needs dimension 0 of its result to be 6}}
  %0 = tensor.pad %t4 low[1] high[1] {
  ^bb0(%x: index):
    tensor.yield %f : f32
  } : tensor<4xf32> to tensor<7xf32>
  return
}

// -----

func.func @reshape_element(%t4: tensor<4xf32>, %t1_index: tensor<1xindex>) {
  // expected-error @+1 {{needs tensor<4xf32> and tensor<4xi32> to have the same element type}}
  %0 = tensor.reshape %t4(%t1_index) : (tensor<4xf32>, tensor<1xindex>) -> tensor<4xi32>
  return
}

// -----

func.func @reshape_count(%t4: tensor<4xf32>, %t1_index: tensor<1xindex>) {
  // expected-error @+1 {{needs tensor<4xf32> and tensor<5xf32> to be of one size}}
  %0 = tensor.reshape %t4(%t1_index) : (tensor<4xf32>, tensor<1xindex>) -> tensor<5xf32>
  return
}

// -----

func.func @reshape_rank(%t4: tensor<4xf32>, %tN_index: tensor<?xindex>) {
  // expected-error @+1 {{needs a shape of 1 sizes}}
  %0 = tensor.reshape %t4(%tN_index) : (tensor<4xf32>, tensor<?xindex>) -> tensor<4xf32>
  return
}
