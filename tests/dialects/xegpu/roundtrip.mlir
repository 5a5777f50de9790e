// RUN: opt

module {
  func.func @create_nd_tdesc(%arg0: memref<32x64xf16>, %arg1: index) {
    %0 = xegpu.create_nd_tdesc %arg0[%arg1, 0] : memref<32x64xf16> -> !xegpu.tensor_desc<32x64xf16, #xegpu.layout<sg_layout = [2, 4], sg_data = [16, 16], inst_data = [8, 16], lane_layout = [1, 16], lane_data = [1, 1], order = [1, 0]>>
    return
  }
  func.func @create_nd_tdesc_2(%arg0: i64, %arg1: index) {
    %0 = xegpu.create_nd_tdesc %arg0, shape : [%arg1, 64], strides : [64, 1] : i64 -> !xegpu.tensor_desc<8x16xf16>
    return
  }
  func.func @create_nd_tdesc_3(%arg0: memref<2048xi8, 3>) {
    %0 = xegpu.create_nd_tdesc %arg0 : memref<2048xi8, 3> -> !xegpu.tensor_desc<16xi8, #xegpu.block_tdesc_attr<memory_space =  slm>>
    return
  }
  func.func @update_nd_offset(%arg0: !xegpu.tensor_desc<8x16xf16>, %arg1: index) {
    %0 = xegpu.update_nd_offset %arg0, [%arg1, 16] : !xegpu.tensor_desc<8x16xf16>
    return
  }
  func.func @prefetch_nd(%arg0: !xegpu.tensor_desc<8x16xf16>, %arg1: index) {
    xegpu.prefetch_nd %arg0[0, %arg1] <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : !xegpu.tensor_desc<8x16xf16>
    return
  }
  func.func @load_nd(%arg0: !xegpu.tensor_desc<8x16xf16>, %arg1: index) {
    %0 = xegpu.load_nd %arg0[0, %arg1] <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>, packed}> : !xegpu.tensor_desc<8x16xf16> -> vector<4x16x2xf16>
    return
  }
  func.func @load_nd_2(%arg0: !xegpu.tensor_desc<8x16xf16>) {
    %0 = xegpu.load_nd %arg0 <{transpose = array<i64: 1, 0>}> : !xegpu.tensor_desc<8x16xf16> -> vector<16x8xf16>
    return
  }
  func.func @load_nd_3(%arg0: !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 2 : i64, boundary_check = false>>) {
    %0 = xegpu.load_nd %arg0  : !xegpu.tensor_desc<8x16xf16, #xegpu.block_tdesc_attr<array_length = 2 : i64, boundary_check = false>> -> vector<2x8x16xf16>
    return
  }
  func.func @load_nd_4(%arg0: !xegpu.tensor_desc<8x16xf16>) {
    %0 = xegpu.load_nd %arg0  : !xegpu.tensor_desc<8x16xf16> -> vector<8xf16>
    return
  }
  func.func @load_nd_5(%arg0: !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>>) {
    %0 = xegpu.load_nd %arg0  : !xegpu.tensor_desc<8x16xf16, #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>> -> vector<8x16xf16>
    return
  }
  func.func @store_nd(%arg0: vector<8x16xf16>, %arg1: !xegpu.tensor_desc<8x16xf16>) {
    xegpu.store_nd %arg0, %arg1[0, 0] <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : vector<8x16xf16>, !xegpu.tensor_desc<8x16xf16>
    return
  }
  func.func @store_nd_2(%arg0: vector<8xf16>, %arg1: !xegpu.tensor_desc<8x16xf16>) {
    xegpu.store_nd %arg0, %arg1  : vector<8xf16>, !xegpu.tensor_desc<8x16xf16>
    return
  }
  func.func @create_tdesc(%arg0: memref<10xf32>, %arg1: vector<16xindex>) {
    %0 = xegpu.create_tdesc %arg0, %arg1 : memref<10xf32>, vector<16xindex> -> !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>
    return
  }
  func.func @create_tdesc_2(%arg0: i64, %arg1: vector<16xindex>) {
    %0 = xegpu.create_tdesc %arg0, %arg1 : i64, vector<16xindex> -> !xegpu.tensor_desc<16x2xf16, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>, #xegpu.layout<lane_layout = [16, 1], lane_data = [1, 2]>>
    return
  }
  func.func @update_offset(%arg0: !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, %arg1: vector<16xindex>) {
    %0 = xegpu.update_offset %arg0, %arg1 : !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, vector<16xindex>
    return
  }
  func.func @prefetch(%arg0: !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>) {
    xegpu.prefetch %arg0 <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>
    return
  }
  func.func @prefetch_2(%arg0: i64, %arg1: vector<16xindex>) {
    xegpu.prefetch %arg0[%arg1] <{offset_align_byte = 4 : i64}> : i64, vector<16xindex>
    return
  }
  func.func @load(%arg0: !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, %arg1: vector<16xi1>) {
    %0 = xegpu.load %arg0, %arg1 <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, vector<16xi1> -> vector<16x2xf32>
    return
  }
  func.func @load_2(%arg0: !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, %arg1: vector<16xi1>) {
    %0 = xegpu.load %arg0, %arg1  : !xegpu.tensor_desc<16x2xf32, #xegpu.scatter_tdesc_attr<chunk_size = 2 : i64>>, vector<16xi1> -> vector<2xf32>
    return
  }
  func.func @load_3(%arg0: memref<10xf32>, %arg1: vector<16xindex>, %arg2: vector<16xi1>) {
    %0 = xegpu.load %arg0[%arg1], %arg2 <{chunk_size = 2 : i64}> : memref<10xf32>, vector<16xindex>, vector<16xi1> -> vector<16x2xf32>
    return
  }
  func.func @load_4(%arg0: memref<10xf32>, %arg1: vector<16xindex>, %arg2: vector<16xi1>) {
    %0 = xegpu.load %arg0[%arg1], %arg2  : memref<10xf32>, vector<16xindex>, vector<16xi1> -> vector<16xf32>
    return
  }
  func.func @load_5(%arg0: memref<10xf32>, %arg1: index, %arg2: i1) {
    %0 = xegpu.load %arg0[%arg1], %arg2 <{chunk_size = 2 : i64}> : memref<10xf32>, index, i1 -> vector<2xf32>
    return
  }
  func.func @store(%arg0: f32, %arg1: memref<10xf32>, %arg2: index, %arg3: i1) {
    xegpu.store %arg0, %arg1[%arg2], %arg3 <{chunk_size = 1 : i64}> : f32, memref<10xf32>, index, i1
    return
  }
  func.func @store_2(%arg0: vector<16xf32>, %arg1: !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, %arg2: vector<16xi1>) {
    xegpu.store %arg0, %arg1, %arg2 <{l1_hint = #xegpu.cache_hint<cached>, l2_hint = #xegpu.cache_hint<uncached>}> : vector<16xf32>, !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, vector<16xi1>
    return
  }
  func.func @atomic_rmw(%arg0: !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, %arg1: vector<16xi1>, %arg2: vector<16xf32>) {
    %0 = xegpu.atomic_rmw addf %arg0, %arg1, %arg2 : !xegpu.tensor_desc<16xf32, #xegpu.scatter_tdesc_attr<>>, vector<16xi1>, vector<16xf32> -> vector<16xf32>
    return
  }
  func.func @dpas(%arg0: vector<8x16xf16>, %arg1: vector<8x16x2xf16>, %arg2: vector<8x16xf32>) {
    %0 = xegpu.dpas %arg0, %arg1, %arg2 {layout_a = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>} : vector<8x16xf16>, vector<8x16x2xf16>, vector<8x16xf32> -> vector<8x16xf32>
    return
  }
  func.func @dpas_2(%arg0: vector<8xf16>, %arg1: vector<16xf16>) {
    %0 = xegpu.dpas %arg0, %arg1 : vector<8xf16>, vector<16xf16> -> vector<8xf32>
    return
  }
  func.func @convert_layout(%arg0: vector<8x16xf16>) {
    %0 = xegpu.convert_layout %arg0 <{input_layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, target_layout = #xegpu.layout<lane_layout = [2, 8], lane_data = [1, 1]>}> : vector<8x16xf16>
    return
  }
  func.func @convert_layout_2(%arg0: vector<16xf32>) {
    %0 = xegpu.convert_layout %arg0 <{input_layout = #xegpu.slice<#xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, dims = [0]>, target_layout = #xegpu.layout<inst_data = [8]>}> {sg_id_range = #xegpu.range<[0 : i64, 4 : i64]>} : vector<16xf32>
    return
  }
  func.func @fence() {
    xegpu.fence memory_kind = slm, fence_scope = workgroup
    return
  }
  func.func @alloc_nbarrier(%arg0: i8) {
    xegpu.alloc_nbarrier 4
    %0 = xegpu.init_nbarrier %arg0, %arg0 : i8, i8 -> !xegpu.nbarrier
    xegpu.nbarrier_arrive %0 : !xegpu.nbarrier
    xegpu.nbarrier_wait %0 : !xegpu.nbarrier
    return
  }
  func.func @create_mem_desc(%arg0: memref<2048xi8, 3>) {
    %0 = xegpu.create_mem_desc %arg0 : memref<2048xi8, 3> -> !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>
    return
  }
  func.func @load_matrix(%arg0: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, %arg1: index) {
    %0 = xegpu.load_matrix %arg0[%arg1, 0] <{layout = #xegpu.layout<lane_layout = [1, 16], lane_data = [1, 1]>, subgroup_block_io}>: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index -> vector<8x16xf16>
    return
  }
  func.func @load_matrix_2(%arg0: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>) {
    %0 = xegpu.load_matrix %arg0[0, 0] <{subgroup_block_io}>: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>> -> vector<8xf16>
    return
  }
  func.func @load_matrix_3(%arg0: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>) {
    %0 = xegpu.load_matrix %arg0[0, 0] : !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>> -> f16
    return
  }
  func.func @store_matrix(%arg0: vector<8x16xf16>, %arg1: !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, %arg2: index) {
    xegpu.store_matrix %arg0, %arg1[%arg2, 0] : vector<8x16xf16>, !xegpu.mem_desc<16x64xf16, #xegpu.mem_layout<block = [1, 16]>>, index
    return
  }
}
