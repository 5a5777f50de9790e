// RUN: opt --split-input-file --verify-diagnostics --allow-unregistered-dialect

func.func @contract_iterator(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{expected `iterator_types`, each "parallel" or "reduction"}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "window"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_signed(%v2x4_si8: vector<2x4xsi8>, %v4_si8: vector<4xsi8>, %v2_si8: vector<2xsi8>) {
  // expected-error @+1 {{needs signless integers, not si8}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2x4_si8, %v4_si8, %v2_si8 : vector<2x4xsi8>, vector<4xsi8> into vector<2xsi8>
  return
}

// -----

func.func @contract_map_count(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs 3 indexing maps, but has 2}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>], iterator_types = ["parallel", "reduction"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_loops(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{has 3 loops, unlike (d0, d1) -> (d0, d1)}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "parallel", "reduction"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_expression(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs distinct loops as the results of (d0, d1) -> (d1 + 1)}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k + 1)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_rank(%v2x4: vector<2x4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{cannot index vector<2x4xf32> with (d0, d1) -> (d1)}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2x4, %v2x4, %v2 : vector<2x4xf32>, vector<2x4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_sizes(%v2x4: vector<2x4xf32>, %v5: vector<5xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{has inputs of sizes 4 and 5 in loop 1}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2x4, %v5, %v2 : vector<2x4xf32>, vector<5xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_without_sum(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs a reduction that both inputs share}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "parallel"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_scalar(%v4: vector<4xf32>, %v: vector<f32>) {
  // expected-error @+1 {{keeps no dimension, so it gives a scalar}}
  %0 = vector.contract {indexing_maps = [affine_map<(k) -> (k)>, affine_map<(k) -> (k)>, affine_map<(k) -> ()>], iterator_types = ["reduction"]} %v4, %v4, %v : vector<4xf32>, vector<4xf32> into vector<f32>
  return
}

// -----

func.func @contract_unused_loop(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs an input to use each loop}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k, n) -> (m, k)>, affine_map<(m, k, n) -> (k)>, affine_map<(m, k, n) -> (m)>], iterator_types = ["parallel", "reduction", "parallel"]} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @contract_result(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v3: vector<3xf32>) {
  // expected-error @+1 {{needs its result to be a vector of shape [2]}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"]} %v2x4, %v4, %v3 : vector<2x4xf32>, vector<4xf32> into vector<3xf32>
  return
}

// -----

func.func @contract_kind(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{cannot combine f32 with `xor`}}
  %0 = vector.contract {indexing_maps = [affine_map<(m, k) -> (m, k)>, affine_map<(m, k) -> (k)>, affine_map<(m, k) -> (m)>], iterator_types = ["parallel", "reduction"], kind = #vector.kind<xor>} %v2x4, %v4, %v2 : vector<2x4xf32>, vector<4xf32> into vector<2xf32>
  return
}

// -----

func.func @multi_reduction_result(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs its result to be vector<2xf32>, not vector<4xf32>}}
  %0 = vector.multi_reduction <add>, %v2x4, %v4 [1] : vector<2x4xf32> to vector<4xf32>
  return
}

// -----

func.func @outer_product_operands(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs two or three operands}}
  %0 = vector.outerproduct %v4 : vector<4xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_product_of_scalar(%f: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs a vector as its first operand, not f32}}
  %0 = vector.outerproduct %f, %v4 : f32, vector<4xf32>
  return
}

// -----

func.func @outer_product_rank(%v2x4: vector<2x4xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs a vector of rank 1, and another or a scalar}}
  %0 = vector.outerproduct %v2x4, %v4 : vector<2x4xf32>, vector<4xf32>
  return
}

// -----

func.func @outer_product_result(%v2: vector<2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs its result to have the sizes of its operands}}
  %0 = "vector.outerproduct"(%v2, %v4) : (vector<2xf32>, vector<4xf32>) -> vector<4x2xf32>
  return
}

// -----

func.func @outer_product_scalable(%vS2: vector<[2]xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs `rhs` to be scalable if `lhs` is}}
  %0 = vector.outerproduct %vS2, %v4 : vector<[2]xf32>, vector<4xf32>
  return
}

// -----

func.func @reduction_rank(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{needs a vector of rank 0 or 1}}
  %0 = vector.reduction <add>, %v2x4 : vector<2x4xf32> into f32
  return
}

// -----

func.func @reduction_kind(%v4_i32: vector<4xi32>) {
  // expected-error @+1 {{cannot combine i32 with `minimumf`}}
  %0 = vector.reduction <minimumf>, %v4_i32 : vector<4xi32> into i32
  return
}

// -----

func.func @scan_dimension(%v2x4: vector<2x4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{scans dimension 2, which its source lacks}}
  %0:2 = vector.scan <add>, %v2x4, %v2 {inclusive = true, reduction_dim = 2} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----

func.func @scan_initial_value(%v2x4: vector<2x4xf32>, %v2: vector<2xf32>) {
  // expected-error @+1 {{needs an initial value of shape [4]}}
  %0:2 = vector.scan <add>, %v2x4, %v2 {inclusive = true, reduction_dim = 0} : vector<2x4xf32>, vector<2xf32>
  return
}

// -----

func.func @bitcast_outer(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{can change only the last dimension}}
  %0 = vector.bitcast %v2x4 : vector<2x4xf32> to vector<4x2xf32>
  return
}

// -----

func.func @bitcast_bits(%v4: vector<4xf32>) {
  // expected-error @+1 {{has 128 bits in its source's last dimension, but 32 in its result's}}
  %0 = vector.bitcast %v4 : vector<4xf32> to vector<4xi8>
  return
}

// -----

func.func @broadcast_size(%v2: vector<2xf32>) {
  // expected-error @+1 {{cannot stretch vector<2xf32> to vector<4xf32>}}
  %0 = vector.broadcast %v2 : vector<2xf32> to vector<4xf32>
  return
}

// -----

func.func @broadcast_scalable(%vS1: vector<[1]xf32>) {
  // expected-error @+1 {{cannot stretch vector<[1]xf32> to vector<[4]xf32>}}
  %0 = vector.broadcast %vS1 : vector<[1]xf32> to vector<[4]xf32>
  return
}

// -----

func.func @deinterleave_odd(%v3: vector<3xf32>) {
  // expected-error @+1 {{has no type for `res1` when `source` is vector<3xf32>}}
  %0:2 = vector.deinterleave %v3 : vector<3xf32> -> vector<1xf32>
  return
}

// -----

func.func @extract_rank_zero(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs a scalar rather than vector<f32>}}
  %0 = vector.extract %v4[0] : vector<f32> from vector<4xf32>
  return
}

// -----

func.func @extract_indices(%v4: vector<4xf32>) {
  // expected-error @+1 {{has more indices than vector<4xf32> has dimensions}}
  %0 = vector.extract %v4[0, 0] : f32 from vector<4xf32>
  return
}

// -----

func.func @extract_bounds(%v4: vector<4xf32>) {
  // expected-error @+1 {{has the index 4 in a dimension of size 4}}
  %0 = vector.extract %v4[4] : f32 from vector<4xf32>
  return
}

// -----

func.func @extract_result(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{needs its result to be vector<4xf32>, not vector<2xf32>}}
  %0 = vector.extract %v2x4[0] : vector<2xf32> from vector<2x4xf32>
  return
}

// -----

func.func @insert_rank(%f: f32, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{needs a value of rank 1, not f32}}
  %0 = vector.insert %f, %v2x4[0] : f32 into vector<2x4xf32>
  return
}

// -----

func.func @slice_lists(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs equally many offsets and sizes, and at most 1}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0, 0], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_stride(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs 1 strides, all 1}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [2], strides = [2]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_bounds(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot fit 2 elements at offset 3 in a dimension of size 4}}
  %0 = vector.extract_strided_slice %v4 {offsets = [3], sizes = [2], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @slice_scalable(%vS4: vector<[4]xf32>) {
  // expected-error @+1 {{needs the whole of a scalable dimension}}
  %0 = vector.extract_strided_slice %vS4 {offsets = [0], sizes = [2], strides = [1]} : vector<[4]xf32> to vector<[2]xf32>
  return
}

// -----

func.func @slice_result(%v4: vector<4xf32>) {
  // expected-error @+1 {{needs its result to be vector<3xf32>, not vector<2xf32>}}
  %0 = vector.extract_strided_slice %v4 {offsets = [0], sizes = [3], strides = [1]} : vector<4xf32> to vector<2xf32>
  return
}

// -----

func.func @insert_slice_offsets(%v2: vector<2xf32>, %v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{needs 2 offsets, but has 1}}
  %0 = vector.insert_strided_slice %v2, %v2x4 {offsets = [0], strides = [1]} : vector<2xf32> into vector<2x4xf32>
  return
}

// -----

func.func @insert_slice_rank(%v1x2: vector<1x2xf32>, %v4: vector<4xf32>) {
  // expected-error @+1 {{cannot insert a vector of higher rank}}
  %0 = vector.insert_strided_slice %v1x2, %v4 {offsets = [0], strides = [1, 1]} : vector<1x2xf32> into vector<4xf32>
  return
}

// -----

func.func @insert_slice_scalable(%v4: vector<4xf32>, %vS4: vector<[4]xf32>) {
  // expected-error @+1 {{needs both vectors to be scalable in the same dimensions}}
  %0 = vector.insert_strided_slice %v4, %vS4 {offsets = [0], strides = [1]} : vector<4xf32> into vector<[4]xf32>
  return
}

// -----

func.func @from_elements_count(%f: f32) {
  // expected-error @+1 {{has 1 elements, unlike vector<2xf32>}}
  %0 = vector.from_elements %f : vector<2xf32>
  return
}

// -----

func.func @to_elements_type(%v1: vector<1xf32>) {
  // expected-error @+1 {{needs its results to be f32, not i32}}
  %0 = "vector.to_elements"(%v1) : (vector<1xf32>) -> i32
  return
}

// -----

func.func @scalable_extract_position(%vS4: vector<[4]xf32>) {
  // expected-error @+1 {{needs a position that is a multiple of 2}}
  %0 = vector.scalable.extract %vS4[1] : vector<2xf32> from vector<[4]xf32>
  return
}

// -----

func.func @scalable_insert_position(%v2: vector<2xf32>, %vS4: vector<[4]xf32>) {
  // expected-error @+1 {{needs a position that is a multiple of 2}}
  %0 = vector.scalable.insert %v2, %vS4[3] : vector<2xf32> into vector<[4]xf32>
  return
}

// -----

func.func @shape_cast_count(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot change the number of elements}}
  %0 = vector.shape_cast %v4 : vector<4xf32> to vector<5xf32>
  return
}

// -----

func.func @shape_cast_scalable(%v4: vector<4xf32>) {
  // expected-error @+1 {{cannot change the number of scalable dimensions}}
  %0 = vector.shape_cast %v4 : vector<4xf32> to vector<[4]xf32>
  return
}

// -----

func.func @shuffle_shapes(%v2x4: vector<2x4xf32>, %v2x3: vector<2x3xf32>) {
  // expected-error @+1 {{needs operands that differ only in their first dimension}}
  %0 = vector.shuffle %v2x4, %v2x3 [0] : vector<2x4xf32>, vector<2x3xf32>
  return
}

// -----

func.func @shuffle_index(%v2: vector<2xf32>) {
  // expected-error @+1 {{needs indices from -1 to below 4}}
  %0 = vector.shuffle %v2, %v2 [4] : vector<2xf32>, vector<2xf32>
  return
}

// -----

func.func @shuffle_result(%v2: vector<2xf32>) {
  // expected-error @+1 {{needs its result to be vector<1xf32>, not vector<2xf32>}}
  %0 = "vector.shuffle"(%v2, %v2) <{mask = array<i64: 0>}> : (vector<2xf32>, vector<2xf32>) -> vector<2xf32>
  return
}

// -----

func.func @transpose_permutation(%v4x4: vector<4x4xf32>) {
  // expected-error @+1 {{needs a permutation of 2 dimensions}}
  %0 = vector.transpose %v4x4, [1, 1] : vector<4x4xf32> to vector<4x4xf32>
  return
}

// -----

func.func @transpose_result(%v2x4: vector<2x4xf32>) {
  // expected-error @+1 {{needs a result of shape [4, 2]}}
  %0 = vector.transpose %v2x4, [1, 0] : vector<2x4xf32> to vector<2x4xf32>
  return
}

// -----

func.func @create_mask_sizes(%i: index) {
  // expected-error @+1 {{needs 2 sizes, but has 1}}
  %0 = vector.create_mask %i : vector<2x4xi1>
  return
}

// -----

func.func @constant_mask_size() {
  // expected-error @+1 {{cannot set 5 lanes of 4}}
  %0 = vector.constant_mask [5] : vector<4xi1>
  return
}

// -----

func.func @constant_mask_scalable() {
  // expected-error @+1 {{can set only all or none of a scalable dimension}}
  %0 = vector.constant_mask [2] : vector<[4]xi1>
  return
}

// -----

func.func @constant_mask_zero() {
  // expected-error @+1 {{needs all its sizes to be 0 if one is}}
  %0 = vector.constant_mask [0, 2] : vector<2x4xi1>
  return
}

// -----

func.func @mask_terminator(%v4_i1: vector<4xi1>) {
  // expected-error @+1 {{needs 'vector.yield' to end its region}}
  "vector.mask"(%v4_i1) ({
    "test.end"() : () -> ()
  }) : (vector<4xi1>) -> ()
  return
}

// -----

func.func @mask_result_count(%v4_i1: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs a result for each value that it yields}}
  vector.mask %v4_i1 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1>
  return
}

// -----

func.func @mask_two_operations(%v4_i1: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{can mask only one operation}}
  %0 = vector.mask %v4_i1 {
    %first = vector.reduction <add>, %v4 : vector<4xf32> into f32
    %second = vector.reduction <add>, %v4 : vector<4xf32> into f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask_unmaskable(%v4_i1: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{cannot mask 'arith.negf'}}
  %0 = vector.mask %v4_i1 { arith.negf %v4 : vector<4xf32> } : vector<4xi1> -> vector<4xf32>
  return
}

// -----

func.func @mask_other_value(%v4_i1: vector<4xi1>, %v4: vector<4xf32>, %f: f32) {
  // expected-error @+1 {{must yield the results of the masked operation}}
  %0 = vector.mask %v4_i1 {
    %sum = vector.reduction <add>, %v4 : vector<4xf32> into f32
    vector.yield %f : f32
  } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask_result_type(%v4_i1: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs the result types of the masked operation}}
  %0 = vector.mask %v4_i1 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1> -> i32
  return
}

// -----

func.func @mask_type(%v2_i1: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs its mask to be vector<4xi1>, not vector<2xi1>}}
  %0 = vector.mask %v2_i1 { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<2xi1> -> f32
  return
}

// -----

func.func @mask_passthru(%v4_i1: vector<4xi1>, %f: f32, %v4: vector<4xf32>) {
  // expected-error @+1 {{cannot have a passthru value with 'vector.reduction'}}
  %0 = vector.mask %v4_i1, %f { vector.reduction <add>, %v4 : vector<4xf32> into f32 } : vector<4xi1> -> f32
  return
}

// -----

func.func @mask_passthru_without_result(%v4_i1: vector<4xi1>, %f: f32) {
  // expected-error @+1 {{has a passthru value, so it needs a result}}
  vector.mask %v4_i1, %f {} : vector<4xi1>
  return
}

// -----

func.func @mask_passthru_type(%v4_i1: vector<4xi1>, %v2: vector<2xf32>, %mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{needs its passthru value to have the type of its result}}
  %0 = "vector.mask"(%v4_i1, %v2) ({
    %read = vector.transfer_read %mN[%i], %f : memref<?xf32>, vector<4xf32>
    vector.yield %read : vector<4xf32>
  }) : (vector<4xi1>, vector<2xf32>) -> vector<4xf32>
  return
}

// -----

func.func @load_stride(%strided: memref<4xf32, strided<[2]>>, %i: index) {
  // expected-error @+1 {{needs the last dimension of memref<4xf32, strided<[2]>> to have stride 1}}
  %0 = vector.load %strided[%i] : memref<4xf32, strided<[2]>>, vector<2xf32>
  return
}

// -----

func.func @load_rank(%mN: memref<?xf32>, %i: index) {
  // expected-error @+1 {{needs a memref of at least the rank of vector<2x4xf32>}}
  %0 = vector.load %mN[%i] : memref<?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @load_row(%rows: memref<4xvector<4xf32>>, %i: index) {
  // expected-error @+1 {{needs its vector to be vector<4xf32>, not vector<2xf32>}}
  %0 = vector.load %rows[%i] : memref<4xvector<4xf32>>, vector<2xf32>
  return
}

// -----

func.func @store_element(%v4_i32: vector<4xi32>, %mN: memref<?xf32>, %i: index) {
  // expected-error @+1 {{needs memref<?xf32> and vector<4xi32> to have the same element type}}
  vector.store %v4_i32, %mN[%i] : memref<?xf32>, vector<4xi32>
  return
}

// -----

func.func @store_indices(%v4: vector<4xf32>, %mN: memref<?xf32>) {
  // expected-error @+1 {{needs 1 indices for memref<?xf32>, but has 0}}
  vector.store %v4, %mN[] : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @masked_store_indices(%mN: memref<?xf32>, %v4_i1: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs 1 indices for memref<?xf32>, but has 0}}
  vector.maskedstore %mN[], %v4_i1, %v4 : memref<?xf32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @scatter_offsets(%mN: memref<?xf32>, %v4_i32: vector<4xi32>, %v4_i1: vector<4xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs 1 indices for memref<?xf32>, but has 0}}
  vector.scatter %mN[] [%v4_i32], %v4_i1, %v4 : memref<?xf32>, vector<4xi32>, vector<4xi1>, vector<4xf32>
  return
}

// -----

func.func @compress_mask(%mN: memref<?xf32>, %i: index, %v2_i1: vector<2xi1>, %v4: vector<4xf32>) {
  // expected-error @+1 {{needs a mask as long as its vector}}
  vector.compressstore %mN[%i], %v2_i1, %v4 : memref<?xf32>, vector<2xi1>, vector<4xf32>
  return
}

// -----

func.func @print_string_and_value(%f: f32) {
  // expected-error @+1 {{can print a string only on its own}}
  vector.print %f : f32 str "text"
  return
}

// -----

func.func @transfer_type_count(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{expected two types}}
  %0 = vector.transfer_read %mN[%i], %f : memref<?xf32>
  return
}

// -----

func.func @transfer_unranked(%mu: memref<*xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{expected a ranked tensor or memref, not memref<*xf32>}}
  %0 = vector.transfer_read %mu[%i], %f : memref<*xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_scalar(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{expected a vector, not f32}}
  %0 = vector.transfer_read %mN[%i], %f : memref<?xf32>, f32
  return
}

// -----

func.func @transfer_without_map(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{expected a `permutation_map` between memref<?xf32> and vector<2x4xf32>}}
  %0 = vector.transfer_read %mN[%i], %f : memref<?xf32>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_mask_of_rows(%rows: memref<4xvector<4xf32>>, %i: index, %v4: vector<4xf32>, %v2_i1: vector<2xi1>) {
  // expected-error @+1 {{a transfer of elements that are vectors cannot have a mask}}
  %0 = vector.transfer_read %rows[%i], %v4, %v2_i1 : memref<4xvector<4xf32>>, vector<2x4xf32>
  return
}

// -----

func.func @transfer_mask_and_map(%mN: memref<?xf32>, %i: index, %f: f32, %v4_i1: vector<4xi1>) {
  // expected-error @+1 {{expected a map with a result for each dimension}}
  %0 = vector.transfer_read %mN[%i], %f, %v4_i1 {permutation_map = affine_map<(i) -> (i, 0)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_masked(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{cannot have `masked`: say `in_bounds` instead}}
  %0 = vector.transfer_read %mN[%i], %f {masked} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_of_vector(%v4: vector<4xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{needs a ranked tensor or memref, not vector<4xf32>}}
  %0 = "vector.transfer_read"(%v4, %i, %f) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (vector<4xf32>, index, f32) -> vector<4xf32>
  return
}

// -----

func.func @transfer_indices(%mNxN: memref<?x?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{needs 2 indices for memref<?x?xf32>, but has 1}}
  %0 = vector.transfer_read %mNxN[%i], %f : memref<?x?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_bits(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{needs a row of vector<3xi8> to be a whole number of f32}}
  %0 = vector.transfer_read %mN[%i], %f : memref<?xf32>, vector<3xi8>
  return
}

// -----

func.func @transfer_map(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{cannot map memref<?xf32> to vector<4xf32> with (d0, d1) -> (d1)}}
  %0 = vector.transfer_read %mN[%i], %f {permutation_map = affine_map<(i, j) -> (j)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_in_bounds(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{needs 1 entries in `in_bounds`}}
  %0 = vector.transfer_read %mN[%i], %f {in_bounds = [true, true]} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_expression(%mN: memref<?xf32>, %i: index, %f: f32) {
  // expected-error @+1 {{needs each result of (d0) -> (d0 + 1) to be 0 or a dimension of its own}}
  %0 = vector.transfer_read %mN[%i], %f {permutation_map = affine_map<(i) -> (i + 1)>} : memref<?xf32>, vector<4xf32>
  return
}

// -----

func.func @transfer_mask_type(%mN: memref<?xf32>, %i: index, %f: f32, %v2_i1: vector<2xi1>) {
  // expected-error @+1 {{needs its mask to be vector<4xi1>, not vector<2xi1>}}
  %0 = "vector.transfer_read"(%mN, %i, %f, %v2_i1) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, f32, vector<2xi1>) -> vector<4xf32>
  return
}

// -----

func.func @transfer_rows_masked(%rows: memref<4xvector<4xf32>>, %i: index, %v4: vector<4xf32>, %v2_i1: vector<2xi1>) {
  // expected-error @+1 {{cannot have a mask where the elements are vectors}}
  %0 = "vector.transfer_read"(%rows, %i, %v4, %v2_i1) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 1>, permutation_map = affine_map<(i) -> (i)>}> : (memref<4xvector<4xf32>>, index, vector<4xf32>, vector<2xi1>) -> vector<2x4xf32>
  return
}

// -----

func.func @transfer_padding(%mN: memref<?xf32>, %i: index, %k: i32) {
  // expected-error @+1 {{needs its padding to be f32, not i32}}
  %0 = "vector.transfer_read"(%mN, %i, %k) <{in_bounds = [false], operandSegmentSizes = array<i32: 1, 1, 1, 0>, permutation_map = affine_map<(i) -> (i)>}> : (memref<?xf32>, index, i32) -> vector<4xf32>
  return
}

// -----

func.func @transfer_complex(%mN_z: memref<?xcomplex<f32>>, %i: index, %z: complex<f32>) {
  // expected-error @+1 {{cannot pad a vector with complex<f32>}}
  %0 = vector.transfer_read %mN_z[%i], %z : memref<?xcomplex<f32>>, vector<4xf32>
  return
}

// -----

func.func @transfer_write_repeats(%v4: vector<4xf32>, %mN: memref<?xf32>, %i: index) {
  // expected-error @+1 {{cannot repeat elements, as (d0) -> (0) does}}
  vector.transfer_write %v4, %mN[%i] {permutation_map = affine_map<(i) -> (0)>} : vector<4xf32>, memref<?xf32>
  return
}

// -----

func.func @type_cast_source(%strided: memref<4xf32, strided<[2]>>) {
  // expected-error @+1 {{needs a source with the default layout}}
  %0 = vector.type_cast %strided : memref<4xf32, strided<[2]>> to memref<vector<4xf32>>
  return
}

// -----

func.func @type_cast_result(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs a result with the default layout}}
  %0 = vector.type_cast %m4 : memref<4xf32> to memref<4xf32, strided<[2]>>
  return
}

// -----

func.func @type_cast_space(%far: memref<4xf32, 1>) {
  // expected-error @+1 {{cannot change the memory space}}
  %0 = vector.type_cast %far : memref<4xf32, 1> to memref<vector<4xf32>>
  return
}

// -----

func.func @type_cast_element(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs f32 and vector<4xi32> to have the same element type}}
  %0 = vector.type_cast %m4 : memref<4xf32> to memref<vector<4xi32>>
  return
}

// -----

func.func @type_cast_shape(%m4: memref<4xf32>) {
  // expected-error @+1 {{needs memref<4xf32> and memref<vector<5xf32>> to have the same dimensions in all}}
  %0 = vector.type_cast %m4 : memref<4xf32> to memref<vector<5xf32>>
  return
}
