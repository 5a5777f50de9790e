// RUN: opt --split-input-file --verify-diagnostics

func.func @packed_stoch_round_fp8(%a: f32, %b: i32, %c: vector<4xf8E5M2>) {
  // expected-error @+1 {{needs the existing word to be vector<4xf8E4M3FN>}}
  %0 = "amdgpu.packed_stoch_round_fp8"(%a, %b, %c) <{storeIndex = 1 : i32}> : (f32, i32, vector<4xf8E5M2>) -> vector<4xf8E4M3FN>
  return
}

// -----

func.func @packed_scaled_trunc(%a: vector<2xf16>, %b: f32, %c: vector<4xf8E5M2>) {
  // expected-error @+1 {{needs the existing word to be vector<8xf4E2M1FN>}}
  %0 = "amdgpu.packed_scaled_trunc"(%a, %b, %c) <{index = 3 : i32}> : (vector<2xf16>, f32, vector<4xf8E5M2>) -> vector<8xf4E2M1FN>
  return
}

// -----

func.func @packed_trunc_2xfp8(%a: f32, %b: vector<4xf8E5M2>) {
  // expected-error @+1 {{needs the existing word to be vector<4xf8E4M3FN>}}
  %0 = "amdgpu.packed_trunc_2xfp8"(%a, %b) <{wordIndex = 0 : i32, operandSegmentSizes = array<i32: 1, 0, 1>}> : (f32, vector<4xf8E5M2>) -> vector<4xf8E4M3FN>
  return
}

// -----

func.func @scaled_ext_packed_matrix(%a: vector<8xf8E5M2>, %b: vector<4xf8E8M0FNU>) {
  // expected-error @+1 {{cannot find the scales for blocks of 16 f8E5M2 at lane 0 and byte 3}}
  %0 = "amdgpu.scaled_ext_packed_matrix"(%a, %b) <{blockSize = 16 : i32, firstScaleLane = 0 : i32, firstScaleByte = 3 : i32}> : (vector<8xf8E5M2>, vector<4xf8E8M0FNU>) -> vector<8xf32>
  return
}

// -----

func.func @dpp(%a: i128) {
  // expected-error @+1 {{moves numbers of at most 64 bits, not i128}}
  %0 = "amdgpu.dpp"(%a, %a) <{kind = #amdgpu<dpp_perm row_shl>, bank_mask = 2 : i32, bound_ctrl = true}> : (i128, i128) -> i128
  return
}

// -----

func.func @dpp(%a: f32) {
  // expected-error @+1 {{needs four lanes from 0 to 3 for quad_perm}}
  %0 = "amdgpu.dpp"(%a, %a) <{kind = #amdgpu<dpp_perm quad_perm>}> : (f32, f32) -> f32
  return
}

// -----

func.func @dpp(%a: f32) {
  // expected-error @+1 {{needs a distance for row_shl}}
  %0 = "amdgpu.dpp"(%a, %a) <{kind = #amdgpu<dpp_perm row_shl>, row_mask = 1 : i32}> : (f32, f32) -> f32
  return
}

// -----

func.func @dpp(%a: f32) {
  // expected-error @+1 {{needs a distance from 1 to 15}}
  %0 = "amdgpu.dpp"(%a, %a) <{kind = #amdgpu<dpp_perm row_shl>, permArgument = 16 : i32, row_mask = 1 : i32, bank_mask = 2 : i32, bound_ctrl = true}> : (f32, f32) -> f32
  return
}

// -----

func.func @dpp(%a: f32) {
  // expected-error @+1 {{takes no argument for wave_shr}}
  %0 = "amdgpu.dpp"(%a, %a) <{kind = #amdgpu<dpp_perm wave_shr>, permArgument = 16 : i32}> : (f32, f32) -> f32
  return
}

// -----

func.func @permlane_swap(%a: f32) {
  // expected-error @+1 {{needs rows of 16 or 32 lanes}}
  %0 = "amdgpu.permlane_swap"(%a) <{row_length = 1 : i32}> : (f32) -> f32
  return
}

// -----

func.func @mfma(%a: i32, %b: f64) {
  // expected-error @+1 {{needs 16 elements of C in each lane, but has 1}}
  %0 = "amdgpu.mfma"(%a, %a, %b) <{m = 32 : i32, n = 32 : i32, k = 8 : i32, negateB}> : (i32, i32, f64) -> f64
  return
}

// -----

func.func @wmma(%a: vector<4xi4>, %b: vector<8xf16>, %c: vector<16xbf16>) {
  // expected-error @+1 {{needs 4 elements of B in each lane, but has 8}}
  %0 = "amdgpu.wmma"(%a, %b, %c) <{m = 16 : i32, n = 16 : i32, k = 16 : i32}> : (vector<4xi4>, vector<8xf16>, vector<16xbf16>) -> vector<16xbf16>
  return
}

// -----

func.func @sparse_mfma(%a: vector<16xi8>, %b: vector<4xi32>, %c: vector<2xi16>) {
  // expected-error @+1 {{needs 32 elements of B in each lane, but has 16}}
  %0 = "amdgpu.sparse_mfma"(%a, %a, %b, %c) <{m = 16 : i32, n = 16 : i32, k = 64 : i32, cbsz = 1 : i32}> : (vector<16xi8>, vector<16xi8>, vector<4xi32>, vector<2xi16>) -> vector<4xi32>
  return
}

// -----

func.func @mfma(%a: f32, %b: i32, %c: vector<16xi32>) {
  // expected-error @+1 {{cannot multiply f32 by i32}}
  %0 = "amdgpu.mfma"(%a, %b, %c) <{m = 32 : i32, n = 4 : i32, k = 8 : i32}> : (f32, i32, vector<16xi32>) -> vector<16xi32>
  return
}

// -----

func.func @wmma(%a: vector<8xf16>, %b: vector<8xi8>) {
  // expected-error @+1 {{cannot multiply f16 by i8}}
  %0 = "amdgpu.wmma"(%a, %b, %a) <{m = 16 : i32, n = 16 : i32, k = 4 : i32, subwordOffset = 1 : i32}> : (vector<8xf16>, vector<8xi8>, vector<8xf16>) -> vector<8xf16>
  return
}

// -----

func.func @sparse_mfma(%a: vector<4xf16>, %b: vector<32xi8>, %c: vector<4xf32>, %d: vector<4xi8>) {
  // expected-error @+1 {{cannot multiply f16 by i8}}
  %0 = "amdgpu.sparse_mfma"(%a, %b, %c, %d) <{m = 16 : i32, n = 16 : i32, k = 32 : i32}> : (vector<4xf16>, vector<32xi8>, vector<4xf32>, vector<4xi8>) -> vector<4xf32>
  return
}

// -----

func.func @mfma(%a: f64) {
  // expected-error @+1 {{cannot permute lanes of f64}}
  %0 = "amdgpu.mfma"(%a, %a, %a) <{m = 4 : i32, n = 4 : i32, k = 4 : i32, blocks = 4 : i32, cbsz = 264 : i32, negateA, negateB, negateC}> : (f64, f64, f64) -> f64
  return
}

// -----

func.func @mfma(%a: i32, %b: vector<16xi32>) {
  // expected-error @+1 {{can only negate matrices of f64}}
  %0 = "amdgpu.mfma"(%a, %a, %b) <{m = 32 : i32, n = 32 : i32, k = 8 : i32, negateA}> : (i32, i32, vector<16xi32>) -> vector<16xi32>
  return
}

// -----

func.func @mfma(%a: i32, %b: vector<16xi32>) {
  // expected-error @+1 {{needs `abid` to be below 2 to the power of `cbsz`}}
  %0 = "amdgpu.mfma"(%a, %a, %b) <{m = 32 : i32, n = 32 : i32, k = 8 : i32, abid = 4 : i32}> : (i32, i32, vector<16xi32>) -> vector<16xi32>
  return
}

// -----

func.func @sparse_mfma(%a: vector<8xi8>, %b: vector<16xi8>, %c: vector<4xi32>, %d: vector<4xi8>) {
  // expected-error @+1 {{needs its indices for i8 to be a fixed vector of length 2 whose element is i16}}
  %0 = "amdgpu.sparse_mfma"(%a, %b, %c, %d) <{m = 16 : i32, n = 16 : i32, k = 64 : i32}> : (vector<8xi8>, vector<16xi8>, vector<4xi32>, vector<4xi8>) -> vector<4xi32>
  return
}

// -----

func.func @sparse_mfma(%a: vector<4xf16>, %b: vector<8xf16>, %c: vector<4xf32>, %d: vector<4xi8>) {
  // expected-error @+1 {{needs `abid` to be below 4 for f16}}
  %0 = "amdgpu.sparse_mfma"(%a, %b, %c, %d) <{m = 16 : i32, n = 16 : i32, k = 32 : i32, abid = 4 : i32}> : (vector<4xf16>, vector<8xf16>, vector<4xf32>, vector<4xi8>) -> vector<4xf32>
  return
}

// -----

func.func @wmma(%a: vector<8xi8>, %b: vector<16xbf16>) {
  // expected-error @+1 {{cannot add products of i8 to bf16}}
  %0 = "amdgpu.wmma"(%a, %a, %b) <{m = 16 : i32, n = 16 : i32, k = 16 : i32, unsignedB, clamp}> : (vector<8xi8>, vector<8xi8>, vector<16xbf16>) -> vector<16xbf16>
  return
}

// -----

func.func @wmma(%a: vector<8xf16>) {
  // expected-error @+1 {{cannot clamp floats, or take them as unsigned}}
  %0 = "amdgpu.wmma"(%a, %a, %a) <{m = 16 : i32, n = 16 : i32, k = 16 : i32, subwordOffset = 1 : i32, clamp}> : (vector<8xf16>, vector<8xf16>, vector<8xf16>) -> vector<8xf16>
  return
}

// -----

func.func @scaled_wmma(%a: vector<128xf4E2M1FN>, %b: vector<64xf4E2M1FN>, %c: vector<16xf32>, %d: vector<4xf8E8M0FNU>) {
  // expected-error @+1 {{needs `a_first_scale_lane` to be 0 for 32 rows}}
  %0 = "amdgpu.scaled_wmma"(%a, %b, %c, %d, %d) <{m = 32 : i32, n = 16 : i32, k = 128 : i32, a_first_scale_lane = 16 : i32, b_first_scale_lane = 0 : i32}> : (vector<128xf4E2M1FN>, vector<64xf4E2M1FN>, vector<16xf32>, vector<4xf8E8M0FNU>, vector<4xf8E8M0FNU>) -> vector<16xf32>
  return
}

// -----

func.func @scaled_wmma(%a: vector<64xf8E5M2>, %b: vector<8xf32>, %c: vector<4xf8E4M3FN>) {
  // expected-error @+1 {{cannot use these sorts of scale for f8E5M2 and f8E5M2}}
  %0 = "amdgpu.scaled_wmma"(%a, %a, %b, %c, %c) <{m = 16 : i32, n = 16 : i32, k = 128 : i32, a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32}> : (vector<64xf8E5M2>, vector<64xf8E5M2>, vector<8xf32>, vector<4xf8E4M3FN>, vector<4xf8E4M3FN>) -> vector<8xf32>
  return
}

// -----

func.func @raw_buffer_atomic_smax(%a: i32, %b: memref<f16, 3>) {
  // expected-error @+1 {{needs memref<f16, 3> to be in global memory}}
  "amdgpu.raw_buffer_atomic_smax"(%a, %b, %a, %a) <{boundsCheck = false, operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (i32, memref<f16, 3>, i32, i32) -> ()
  return
}

// -----

func.func @raw_buffer_atomic_umin(%a: i32, %b: memref<64xf32, 3>) {
  // expected-error @+1 {{needs memref<64xf32, 3> to be in global memory}}
  "amdgpu.raw_buffer_atomic_umin"(%a, %b, %a, %a) <{boundsCheck = false, operandSegmentSizes = array<i32: 1, 1, 1, 1>}> : (i32, memref<64xf32, 3>, i32, i32) -> ()
  return
}

// -----

func.func @raw_buffer_load(%a: memref<64xf32, 3>, %b: i32) {
  // expected-error @+1 {{needs memref<64xf32, 3> to be in global memory}}
  %0 = "amdgpu.raw_buffer_load"(%a, %b) <{boundsCheck = false, indexOffset = 4 : i32, operandSegmentSizes = array<i32: 1, 1, 0>}> : (memref<64xf32, 3>, i32) -> f32
  return
}

// -----

func.func @fat_raw_buffer_cast(%a: memref<8x16xf16, affine_map<(a, b) -> (b, a)>>) {
  // expected-error @+1 {{cannot reset the offset of memref<8x16xf16, affine_map<(d0, d1) -> (d1, d0)>>, whose layout is not `strided`}}
  %0 = "amdgpu.fat_raw_buffer_cast"(%a) <{resetOffset, operandSegmentSizes = array<i32: 1, 0, 0>}> : (memref<8x16xf16, affine_map<(a, b) -> (b, a)>>) -> memref<?x16xf16, strided<[16, 1]>, #amdgpu.address_space<fat_raw_buffer>>
  return
}

// -----

func.func @gather_to_lds(%a: memref<8x16xf16>, %b: memref<8x16xf16, strided<[32, 2]>>, %c: index) {
  // expected-error @+1 {{needs the last stride of memref<8x16xf16, strided<[32, 2]>> to be 1}}
  "amdgpu.gather_to_lds"(%a, %b, %c) <{transferType = f16, operandSegmentSizes = array<i32: 1, 0, 1, 1>}> : (memref<8x16xf16>, memref<8x16xf16, strided<[32, 2]>>, index) -> ()
  return
}

// -----

func.func @gather_to_lds(%a: memref<8x16xf16>, %b: index, %c: memref<8x16xf16, 3>) {
  // expected-error @+1 {{moves 8, 16, 32, 96 or 128 bits at once, not f4E2M1FN}}
  "amdgpu.gather_to_lds"(%a, %b, %c, %b, %b) <{transferType = f4E2M1FN, operandSegmentSizes = array<i32: 1, 1, 1, 2>}> : (memref<8x16xf16>, index, memref<8x16xf16, 3>, index, index) -> ()
  return
}

// -----

func.func @gather_to_lds(%a: memref<8x16xf16, 3>, %b: index) {
  // expected-error @+1 {{needs memref<8x16xf16, 3> to be in global memory or a fat buffer}}
  "amdgpu.gather_to_lds"(%a, %b, %b, %a, %b, %b) <{transferType = i8, operandSegmentSizes = array<i32: 1, 2, 1, 2>}> : (memref<8x16xf16, 3>, index, index, memref<8x16xf16, 3>, index, index) -> ()
  return
}

// -----

func.func @transpose_load(%a: memref<8x16xi4, 3>, %b: index) {
  // expected-error @+1 {{gives 16 elements of 4 or 6 bits, 8 of 8 bits or 4 of 16 bits, not vector<2xf32>}}
  %0 = "amdgpu.transpose_load"(%a, %b) : (memref<8x16xi4, 3>, index) -> vector<2xf32>
  return
}

// -----

func.func @make_gather_dma_base(%a: memref<8x16xf16>, %b: index, %c: memref<8x16xf16, 1>) {
  // expected-error @+1 {{elements have 1, 2, 4 or 8 bytes, unlike i4}}
  %0 = "amdgpu.make_gather_dma_base"(%a, %b, %b, %c, %b, %b) <{operandSegmentSizes = array<i32: 1, 2, 1, 2>}> : (memref<8x16xf16>, index, index, memref<8x16xf16, 1>, index, index) -> !amdgpu.tdm_gather_base<i4, i16>
  return
}

// -----

func.func @make_dma_descriptor(%a: !amdgpu.tdm_base<i4>, %b: index) {
  // expected-error @+1 {{elements have 1, 2, 4 or 8 bytes, unlike i4}}
  %0 = "amdgpu.make_dma_descriptor"(%a, %b) <{global_static_sizes = array<i64: -9223372036854775808, 64>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_base<i4>, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

// expected-error @+1 {{elements have 1, 2, 4 or 8 bytes, unlike i4}}
func.func @make_gather_dma_descriptor(%a: !amdgpu.tdm_gather_base<i4, i16>, %b: vector<4xi32>, %c: index) {
  %0 = "amdgpu.make_gather_dma_descriptor"(%a, %b, %c) <{global_static_sizes = array<i64: -9223372036854775808, 64>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_gather_base<i4, i16>, vector<4xi32>, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_gather_dma_base(%a: memref<8x16xf16>, %b: index, %c: memref<8x16xf16, 3>) {
  // expected-error @+1 {{the indices of a gather are i16 or i32, not i8}}
  %0 = "amdgpu.make_gather_dma_base"(%a, %b, %b, %c) <{operandSegmentSizes = array<i32: 1, 2, 1, 0>}> : (memref<8x16xf16>, index, index, memref<8x16xf16, 3>) -> !amdgpu.tdm_gather_base<f16, i8>
  return
}

// -----

// expected-error @+1 {{the indices of a gather are i16 or i32, not i8}}
func.func @make_gather_dma_descriptor(%a: !amdgpu.tdm_gather_base<f16, i8>, %b: vector<4xi32>, %c: index, %d: i32) {
  %0 = "amdgpu.make_gather_dma_descriptor"(%a, %b, %c, %d) <{global_static_sizes = array<i64>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_gather_base<f16, i8>, vector<4xi32>, index, i32) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_dma_descriptor(%a: !amdgpu.tdm_base<f16>, %b: index) {
  // expected-error @+1 {{needs its last stride to be 1}}
  %0 = "amdgpu.make_dma_descriptor"(%a, %b) <{global_static_sizes = array<i64: -9223372036854775808, 64>, global_static_strides = array<i64>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_base<f16>, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_gather_dma_descriptor(%a: !amdgpu.tdm_gather_base<f16, i32>, %b: vector<4xi32>, %c: index) {
  // expected-error @+1 {{needs its last stride to be 1}}
  %0 = "amdgpu.make_gather_dma_descriptor"(%a, %b, %c, %c) <{global_static_sizes = array<i64: 4, 4>, global_static_strides = array<i64: 4, 4>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1>}> : (!amdgpu.tdm_gather_base<f16, i32>, vector<4xi32>, index, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_dma_descriptor(%a: !amdgpu.tdm_base<i4>, %b: index) {
  // expected-error @+1 {{can have at most 5 dimensions}}
  %0 = "amdgpu.make_dma_descriptor"(%a, %b) <{global_static_sizes = array<i64: 1, 1, 1, 1, 1, 1>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_base<i4>, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_gather_dma_descriptor(%a: !amdgpu.tdm_gather_base<f16, i32>, %b: vector<4xi32>, %c: index) {
  // expected-error @+1 {{can have at most 2 dimensions}}
  %0 = "amdgpu.make_gather_dma_descriptor"(%a, %b, %c) <{global_static_sizes = array<i64: 1, 1, 1>, global_static_strides = array<i64: 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_gather_base<f16, i32>, vector<4xi32>, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_dma_descriptor(%a: !amdgpu.tdm_base<f16>, %b: index, %c: i1) {
  // expected-error @+1 {{needs a mask of workgroups to have an early timeout}}
  %0 = "amdgpu.make_dma_descriptor"(%a, %b, %c) <{global_static_sizes = array<i64: -9223372036854775808, 64>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_base<f16>, index, i1) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_gather_dma_descriptor(%a: !amdgpu.tdm_gather_base<f16, i32>, %b: vector<4xi32>, %c: index, %d: i1) {
  // expected-error @+1 {{needs a mask of workgroups to have an early timeout}}
  %0 = "amdgpu.make_gather_dma_descriptor"(%a, %b, %c, %d) <{global_static_sizes = array<i64: -9223372036854775808, 64>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 16, 1>, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_gather_base<f16, i32>, vector<4xi32>, index, i1) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @make_gather_dma_descriptor(%a: !amdgpu.tdm_gather_base<f16, i32>, %b: vector<4xi16>, %c: index) {
  // expected-error @+1 {{needs indices of the type that its base names, not i16}}
  %0 = "amdgpu.make_gather_dma_descriptor"(%a, %b, %c) <{global_static_sizes = array<i64: 1, 1, 1>, global_static_strides = array<i64: 16, 1>, shared_static_sizes = array<i64: 4, 4>, operandSegmentSizes = array<i32: 1, 1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0>}> : (!amdgpu.tdm_gather_base<f16, i32>, vector<4xi16>, index) -> !amdgpu.tdm_descriptor
  return
}

// -----

func.func @transpose_load(%a: memref<64xi32>, %b: index) {
  // expected-error @+1 {{needs memref<64xi32> to be in the workgroup's memory}}
  %0 = "amdgpu.transpose_load"(%a, %b, %b) : (memref<64xi32>, index, index) -> vector<8xi8>
  return
}

// -----

func.func @make_dma_base(%a: memref<8x16xf16>, %b: index) {
  // expected-error @+1 {{needs memref<8x16xf16> to be in the workgroup's memory}}
  %0 = "amdgpu.make_dma_base"(%a, %b, %b, %a, %b) <{operandSegmentSizes = array<i32: 1, 2, 1, 1>}> : (memref<8x16xf16>, index, index, memref<8x16xf16>, index) -> !amdgpu.tdm_base<f16>
  return
}

// -----

func.func @make_gather_dma_base(%a: memref<8x16xf16>, %b: index) {
  // expected-error @+1 {{needs memref<8x16xf16> to be in the workgroup's memory}}
  %0 = "amdgpu.make_gather_dma_base"(%a, %b, %b, %a, %b, %b) <{operandSegmentSizes = array<i32: 1, 2, 1, 2>}> : (memref<8x16xf16>, index, index, memref<8x16xf16>, index, index) -> !amdgpu.tdm_gather_base<f16, i32>
  return
}

// -----

func.func @f(%a: vector<4xf16>, %b: vector<2x2xf16>, %c: vector<4xf32>) {
  // expected-error @+1 {{factors to have one type}}
  %0 = amdgpu.mfma 16x16x16 %a * %b + %c blgp = none : vector<4xf16>, vector<2x2xf16>, vector<4xf32>
  return
}
