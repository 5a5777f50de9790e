// RUN: opt --split-input-file --verify-diagnostics

func.func @f(%arg0: f16, %arg1: memref<10xf32>, %arg2: index, %arg3: i1) {
  // expected-error @+1 {{needs elements of f32, but has f16}}
  xegpu.store %arg0, %arg1[%arg2], %arg3 <{chunk_size = 1 : i64}> : f16, memref<10xf32>, index, i1
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<8x16xf16>, %arg1: index) {
  // expected-error @+1 {{cannot have `write_through` as its `l1_hint`}}
  xegpu.prefetch_nd %arg0[0, %arg1] <{l1_hint = #xegpu.cache_hint<write_through>, l2_hint = #xegpu.cache_hint<uncached>}> : !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%arg0: i64) {
  // expected-error @+1 {{has a source in another memory space}}
  %0 = xegpu.create_nd_tdesc %arg0 : i64 -> !xegpu.tensor_desc<16xi8, #xegpu.block_tdesc_attr<memory_space =  slm>>
  return
}

// -----

func.func @f(%t3: !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>) {
  // expected-error @+1 {{needs the descriptor of a block, not a scattered one}}
  %r = xegpu.load_nd %t3 : !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>> -> vector<16xf32>
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<2x8x16xf16>, %arg1: index) {
  // expected-error @+1 {{needs one offset for each dimension of}}
  %0 = xegpu.update_nd_offset %arg0, [%arg1, 16] : !xegpu.tensor_desc<2x8x16xf16>
  return
}

// -----

func.func @f(%l: i64) {
  // expected-error @+1 {{needs a shape and strides for an address}}
  %r = xegpu.create_nd_tdesc %l : i64 -> !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%arg0: memref<10xf32>, %arg1: index) {
  // expected-error @+1 {{needs as many offsets and strides as sizes}}
  %0 = xegpu.create_nd_tdesc %arg0[%arg1, 0] : memref<10xf32> -> !xegpu.tensor_desc<32x64xf16, #xegpu.layout<sg_layout = [2, 4], sg_data = [16, 16], inst_data = [8, 16], lane_layout = [1, 16], lane_data = [1, 1], order = [1, 0]>>
  return
}

// -----

func.func @f(%a: memref<10xf32>) {
  // expected-error @+1 {{describes more dimensions than its source has}}
  %r = xegpu.create_nd_tdesc %a : memref<10xf32> -> !xegpu.tensor_desc<2x5xf32>
  return
}

// -----

func.func @f(%a: memref<10xf32>) {
  // expected-error @+1 {{describes a block, so its result cannot be scattered}}
  %r = xegpu.create_nd_tdesc %a : memref<10xf32> -> !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>
  return
}

// -----

func.func @f(%t: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @+1 {{needs one offset for each dimension}}
  %r = xegpu.update_nd_offset %t, [] : !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%t5: !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>) {
  // expected-error @+1 {{works for one lane, so its descriptor takes no layout}}
  %r = xegpu.load_nd %t5 : !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>> -> vector<8xf16>
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @+1 {{cannot share out !xegpu.tensor_desc<8x16xf16> in parts of 9}}
  %0 = xegpu.load_nd %arg0  : !xegpu.tensor_desc<8x16xf16> -> vector<9xf16>
  return
}

// -----

func.func @f(%t6: !xegpu.tensor_desc<2x8x16xf16>) {
  // expected-error @+1 {{reads blocks of one or two dimensions}}
  %r = xegpu.load_nd %t6 : !xegpu.tensor_desc<2x8x16xf16> -> vector<2x8x16xf16>
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @+1 {{gives the shape [16, 8] for !xegpu.tensor_desc<8x16xf16>, not [1, 8]}}
  %0 = xegpu.load_nd %arg0 <{transpose = array<i64: 1, 0>}> : !xegpu.tensor_desc<8x16xf16> -> vector<1x8xf16>
  return
}

// -----

func.func @f(%v: vector<8x16xf16>, %t6: !xegpu.tensor_desc<2x8x16xf16>) {
  // expected-error @+1 {{writes blocks of one or two dimensions}}
  xegpu.store_nd %v, %t6 : vector<8x16xf16>, !xegpu.tensor_desc<2x8x16xf16>
  return
}

// -----

func.func @f(%v: vector<8x16xf16>, %t4: !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 2, boundary_check = false>>) {
  // expected-error @+1 {{writes one block, not an array of them}}
  xegpu.store_nd %v, %t4 : vector<8x16xf16>, !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 2, boundary_check = false>>
  return
}

// -----

func.func @f(%arg0: vector<8xf16>, %arg1: !xegpu.tensor_desc<0x16xf16>) {
  // expected-error @+1 {{cannot write vector<8xf16> to !xegpu.tensor_desc<0x16xf16>}}
  xegpu.store_nd %arg0, %arg1  : vector<8xf16>, !xegpu.tensor_desc<0x16xf16>
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<8x16xf16>) {
  // expected-error @+1 {{needs a scattered descriptor, not}}
  xegpu.prefetch %arg0 <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : !xegpu.tensor_desc<8x16xf16>
  return
}

// -----

func.func @f(%arg0: memref<10xf32>, %arg1: vector<16xindex>) {
  // expected-error @+1 {{needs the shape [16, 2] in place of vector<16xindex>}}
  %0 = xegpu.create_tdesc %arg0, %arg1 : memref<10xf32>, vector<16xindex> -> !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 1 : i64>>
  return
}

// -----

func.func @f(%arg0: i64) {
  // expected-error @+1 {{takes either a descriptor, or a base and offsets}}
  xegpu.prefetch %arg0 <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : i64
  return
}

// -----

func.func @f(%l: i64, %os: vector<16xindex>) {
  // expected-error @+1 {{takes `offset_align_byte` exactly when its source is an address}}
  xegpu.prefetch %l[%os] : i64, vector<16xindex>
  return
}

// -----

func.func @f(%arg0: f32, %arg1: memref<10xf32>, %arg2: index, %arg3: i1) {
  // expected-error @+1 {{moves one element, so it takes no chunk or vector}}
  xegpu.store %arg0, %arg1[%arg2], %arg3 <{chunk_size = 8 : i64}> : f32, memref<10xf32>, index, i1
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, %arg1: vector<16xi1>) {
  // expected-error @+1 {{moves one chunk or the whole of}}
  %0 = xegpu.load %arg0, %arg1  : !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, vector<16xi1> -> vector<8xf32>
  return
}

// -----

func.func @f(%l: i64, %os: vector<16xindex>, %ms: vector<16xi1>) {
  // expected-error @+1 {{works for one lane, so it moves one chunk of}}
  %r = xegpu.load %l[%os], %ms <{chunk_size = 8}> : i64, vector<16xindex>, vector<16xi1> -> vector<16xf32>
  return
}

// -----

func.func @f(%l: i64, %os: vector<16xindex>, %c: i1) {
  // expected-error @+1 {{needs a mask with one bit for each chunk of}}
  %r = xegpu.load %l[%os], %c : i64, vector<16xindex>, i1 -> vector<16xf32>
  return
}

// -----

func.func @f(%arg0: !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, %arg1: vector<16xi1>, %arg2: vector<1xf32>) {
  // expected-error @+1 {{to have the shape of}}
  %0 = xegpu.atomic_rmw addf %arg0, %arg1, %arg2 : !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, vector<16xi1>, vector<1xf32> -> vector<1xf32>
  return
}

// -----

func.func @f(%v: vector<3xf16>) {
  // expected-error @+1 {{needs an accumulator of its result's type}}
  %r = xegpu.dpas %v, %v, %v : vector<3xf16>, vector<3xf16>, vector<3xf16> -> vector<8xf32>
  return
}

// -----

func.func @f(%v: vector<3xf16>) {
  // expected-error @+1 {{needs a second factor made of 32-bit words}}
  %r = xegpu.dpas %v, %v : vector<3xf16>, vector<3xf16> -> vector<8xf32>
  return
}

// -----

func.func @f(%arg0: vector<8x16xf16>, %arg1: vector<4x16x2xf16>, %arg2: vector<8x16xf32>) {
  // expected-error @+1 {{has factors whose inner sizes differ}}
  %0 = xegpu.dpas %arg0, %arg1, %arg2 {layout_a = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>} : vector<8x16xf16>, vector<4x16x2xf16>, vector<8x16xf32> -> vector<8x16xf32>
  return
}

// -----

func.func @f(%arg0: vector<8x16xf16>, %arg1: vector<8x16x2xf16>, %arg2: vector<1x16xf32>) {
  // expected-error @+1 {{gives a matrix of 8 by 16}}
  %0 = xegpu.dpas %arg0, %arg1, %arg2 {layout_a = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>} : vector<8x16xf16>, vector<8x16x2xf16>, vector<1x16xf32> -> vector<1x16xf32>
  return
}

// -----

func.func @f(%arg0: vector<8xf16>, %arg1: vector<16xf16>) {
  // expected-error @+1 {{needs three flat vectors or three matrices, of which the second may be packed}}
  %0 = xegpu.dpas %arg0, %arg1 : vector<8xf16>, vector<16xf16> -> vector<8x2xf32>
  return
}

// -----

func.func @f(%v: vector<8x16xf16>) {
  // expected-error @+1 {{needs both layouts to be for a workgroup, or both for a subgroup}}
  %r = xegpu.convert_layout %v <{input_layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, target_layout = #xegpu.layout<sg_layout = [1, 1], sg_data = [8, 16]>}> : vector<8x16xf16>
  return
}

// -----

func.func @f(%arg0: vector<1x16xf16>) {
  // expected-error @+1 {{has a layout that does not divide its vector}}
  %0 = xegpu.convert_layout %arg0 <{input_layout = #xegpu.layout<lane_layout = [1, 16]>, target_layout = #xegpu.layout<lane_layout = [2, 8], lane_data = [1, 1]>}> : vector<1x16xf16>
  return
}

// -----

func.func @f(%arg0: memref<1xi8, 3>) {
  // expected-error @+1 {{needs a buffer of exactly the size of}}
  %0 = xegpu.create_mem_desc %arg0 : memref<1xi8, 3> -> !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>
  return
}

// -----

func.func @f(%m3: !xegpu.mem_desc<16x64xf16>) {
  // expected-error @+1 {{needs a vector for `subgroup_block_io`}}
  %r = xegpu.load_matrix %m3[0, 0] <{subgroup_block_io}> : !xegpu.mem_desc<16x64xf16> -> f16
  return
}

// -----

"func.func"() <{function_type = (!xegpu.mem_desc<16x2x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index) -> (), sym_name = "f"}> ({
^bb0(%arg0: !xegpu.mem_desc<16x2x64xf16, #xegpu.mem_layout<block = [1, 16]>>, %arg1: index):
  // expected-error @+1 {{needs a matrix of two dimensions, not}}
  %0 = "xegpu.load_matrix"(%arg0, %arg1) <{const_offsets = array<i64: -9223372036854775808, 0>, layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, subgroup_block_io}> : (!xegpu.mem_desc<16x2x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index) -> vector<8x16xf16>
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%arg0: vector<8x16xf16>, %arg1: !xegpu.mem_desc<4x64xf16, #xegpu.mem_layout<block = [1, 16]>>, %arg2: index) {
  // expected-error @+1 {{moves more than !xegpu.mem_desc<4x64xf16, #xegpu.mem_layout<block = [1, 16]>> holds}}
  xegpu.store_matrix %arg0, %arg1[%arg2, 0] : vector<8x16xf16>, !xegpu.mem_desc<4x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index
  return
}

// -----

func.func @f(%m4: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [16, 16]>>) {
  // expected-error @+1 {{needs a row-major matrix for `subgroup_block_io`}}
  %r = xegpu.load_matrix %m4[0, 0] <{subgroup_block_io}> : !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<stride = [1, 16], block = [16, 16]>> -> vector<8xf16>
  return
}

// -----

"func.func"() <{function_type = (!xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index) -> (), sym_name = "f"}> ({
^bb0(%arg0: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, %arg1: index):
  // expected-error @+1 {{gives each lane part of one row with `subgroup_block_io`}}
  %0 = "xegpu.load_matrix"(%arg0, %arg1) <{const_offsets = array<i64: -9223372036854775808, 0>, layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [0, 1]>, subgroup_block_io}> : (!xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index) -> vector<8x16xf16>
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%arg0: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, %arg1: index) {
  // expected-error @+1 {{needs its lanes to be laid out as the matrix's blocks}}
  %0 = xegpu.load_matrix %arg0[%arg1, 0] <{layout = #xegpu.layout<lane_layout = [1, 0], lane_data = [1, 1]>, subgroup_block_io}>: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index -> vector<8x16xf16>
  return
}

// -----

func.func @f(%m5: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [16, 1]>>) {
  // expected-error @+1 {{needs its lanes to lie side by side in memory}}
  %r = xegpu.load_matrix %m5[0, 0] <{subgroup_block_io, layout = #xegpu.layout<lane_layout = [16, 1], lane_data = [1, 1]>}> : !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [16, 1]>> -> vector<16x16xf16>
  return
}

// -----

// expected-error @+1 {{a layout needs `sg_layout`, `inst_data` or `lane_layout`}}
module attributes {a.b = #xegpu.layout<>} {}

// -----

func.func @f(%arg0: vector<8x16xf16>) {
  // expected-error @+1 {{`sg_data` needs `sg_layout`}}
  %0 = xegpu.convert_layout %arg0 <{input_layout = #xegpu.layout<lane_layout = [1, 16], sg_data = [1, 1]>, target_layout = #xegpu.layout<lane_layout = [8, 8], lane_data = [1, 1]>}> : vector<8x16xf16>
  return
}

// -----

func.func @f(%arg0: vector<16xindex>) {
  // expected-error @+1 {{`lane_data` needs `lane_layout`}}
  %0 = xegpu.convert_layout %arg0 <{input_layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, target_layout = #xegpu.layout<sg_layout = [2, 8], lane_data = [1, 1]>}> : vector<16xindex>
  return
}

// -----

// expected-error @+1 {{`order` needs `sg_layout` or `lane_layout`}}
module attributes {a.b = #xegpu.layout<inst_data = [1], order = [0]>} {}

// -----

func.func @f(%arg0: vector<8x16xf16>) {
  // expected-error @+1 {{a layout's lists have one length}}
  %0 = xegpu.convert_layout %arg0 <{input_layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, target_layout = #xegpu.layout<lane_layout = [2, 1, 8], lane_data = [1, 1]>}> : vector<8x16xf16>
  return
}

// -----

// expected-error @+1 {{is repeated, or is not among the layout's}}
module attributes {a.b = #xegpu.slice<#xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, dims = [2]>} {}

// -----

// expected-error @+1 {{a range must end after its start}}
module attributes {a.b = #xegpu.range<[2, 2]>} {}

// -----

// expected-error @+1 {{a memory layout names each entry once}}
module attributes {a.b = #xegpu.mem_layout<a = 1, a = 2>} {}

// -----

// expected-error @+1 {{a matrix in shared memory has a static shape}}
func.func private @f(!xegpu.mem_desc<?xf32>)

// -----

// expected-error @+1 {{a descriptor has at least one dimension}}
func.func private @f(!xegpu.tensor_desc<f32>)

// -----

// expected-error @+1 {{a chunk is the last of several dimensions}}
func.func private @f(!xegpu.tensor_desc<2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2>>)

// -----

// expected-error @+1 {{a chunk is made of 32-bit words}}
func.func private @f(!xegpu.tensor_desc<16x3xf16, #xegpu.scatter_tdesc_attr<chunk_size = 3>>)

// -----

// expected-error @+1 {{a block of shared memory has one dimension}}
func.func private @f(!xegpu.tensor_desc<8x8xf32, #xegpu.block_tdesc_attr<memory_space = slm>>)

// -----

"func.func"() <{function_type = (!xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>) -> (), sym_name = "f"}> ({
^bb0(%arg0: !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>):
  // expected-error @+1 {{a descriptor and its layout have one rank}}
  %0 = "xegpu.load_nd"(%arg0) : (!xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16, 1, 16], lane_data = [1, 1, 1, 1]>>) -> vector<8x16xf16>
  "func.return"() : () -> ()
}) : () -> ()

// -----

func.func @f(%arg0: i64, %arg1: vector<16xindex>) {
  // expected-error @+1 {{a lane's part of a chunk is made of 32-bit words}}
  %0 = xegpu.create_tdesc %arg0, %arg1 : i64, vector<16xindex> -> !xegpu.tensor_desc<16x2xf16, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>, #xegpu.layout<lane_layout = [16, 1], lane_data = [1, 3]>>
  return
}

// -----

// expected-error @+1 {{the layout does not divide the shape}}
func.func private @f(!xegpu.tensor_desc<16xf32, #xegpu.layout<lane_layout = [32]>>)
