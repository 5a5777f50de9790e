// RUN: opt --split-input-file --verify-diagnostics

func.func @convert_f32x2_to_f4x2(%a: f32) {
  // expected-error @+1 {{has no instruction for i4}}
  %0 = "nvvm.convert.f32x2.to.f4x2"(%a, %a) <{dstTy = i4}> : (f32, f32) -> i8
  return
}

// -----

func.func @convert_f32x2_to_f6x2(%a: f32) {
  // expected-error @+1 {{has no instruction for i8}}
  %0 = "nvvm.convert.f32x2.to.f6x2"(%a, %a) <{dstTy = i8}> : (f32, f32) -> i16
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32) {
  // expected-error @+1 {{has no instruction for f16}}
  %0 = "nvvm.convert.f32x2.to.f8x2"(%a, %a) <{dstTy = f16}> : (f32, f32) -> i16
  return
}

// -----

func.func @convert_float_to_tf32(%a: f32) {
  // expected-error @+1 {{cannot use the rounding none}}
  %0 = "nvvm.convert.float.to.tf32"(%a) : (f32) -> i32
  return
}

// -----

func.func @convert_f32x2_to_f16x2(%a: f32) {
  // expected-error @+1 {{cannot use the rounding none}}
  %0 = "nvvm.convert.f32x2.to.f16x2"(%a, %a) : (f32, f32) -> vector<2xf16>
  return
}

// -----

func.func @convert_f32x2_to_bf16x2(%a: f32) {
  // expected-error @+1 {{cannot use the rounding none}}
  %0 = "nvvm.convert.f32x2.to.bf16x2"(%a, %a) : (f32, f32) -> vector<2xbf16>
  return
}

// -----

func.func @convert_float_to_tf32(%a: f32) {
  // expected-error @+1 {{cannot have `relu` with the rounding rna}}
  %0 = "nvvm.convert.float.to.tf32"(%a) <{rnd = #nvvm.fp_rnd_mode<rna>, relu = true}> : (f32) -> i32
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32) {
  // expected-error @+1 {{cannot have `relu` for a format without a sign}}
  %0 = "nvvm.convert.f32x2.to.f8x2"(%a, %a) <{rnd = #nvvm.fp_rnd_mode<rs>, sat = #nvvm.sat_mode<none>, relu = true, dstTy = f8E8M0FNU}> : (f32, f32) -> i16
  return
}

// -----

func.func @convert_f32x2_to_f8x2(%a: f32) {
  // expected-error @+1 {{needs the saturation satfinite}}
  %0 = "nvvm.convert.f32x2.to.f8x2"(%a, %a) <{rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<none>, dstTy = f8E5M2}> : (f32, f32) -> vector<2xi8>
  return
}

// -----

func.func @convert_f32x2_to_f16x2(%a: f32) {
  // expected-error @+1 {{takes random bits exactly if its rounding is rs}}
  %0 = "nvvm.convert.f32x2.to.f16x2"(%a, %a) <{rnd = #nvvm.fp_rnd_mode<rs>}> : (f32, f32) -> vector<2xf16>
  return
}

// -----

func.func @convert_f32x2_to_bf16x2(%a: f32) {
  // expected-error @+1 {{takes random bits exactly if its rounding is rs}}
  %0 = "nvvm.convert.f32x2.to.bf16x2"(%a, %a) <{rnd = #nvvm.fp_rnd_mode<rs>}> : (f32, f32) -> vector<2xbf16>
  return
}

// -----

func.func @cp_async_shared_global(%a: !llvm.ptr<3>, %b: !llvm.ptr<1>) {
  // expected-error @+1 {{copies 4, 8 or 16 bytes with ca and 16 with cg, not 1 with ca}}
  "nvvm.cp.async.shared.global"(%a, %b) <{size = 1 : i32, modifier = #nvvm<load_cache_modifier ca>}> : (!llvm.ptr<3>, !llvm.ptr<1>) -> ()
  return
}

// -----

func.func @cp_async_bulk_shared_cluster_global(%a: !llvm.ptr<3>, %b: !llvm.ptr<1>, %c: i32, %d: i16) {
  // expected-error @+1 {{cannot multicast to one block's memory}}
  "nvvm.cp.async.bulk.shared.cluster.global"(%a, %b, %a, %c, %d) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0>}> : (!llvm.ptr<3>, !llvm.ptr<1>, !llvm.ptr<3>, i32, i16) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_prefetch(%a: !llvm.ptr, %b: i32, %c: i16) {
  // expected-error @+1 {{needs 0 offsets in the mode tile, but has 2}}
  "nvvm.cp.async.bulk.tensor.prefetch"(%a, %b, %c, %c) <{operandSegmentSizes = array<i32: 1, 1, 2, 0>}> : (!llvm.ptr, i32, i16, i16) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%a: !llvm.ptr<7>, %b: !llvm.ptr, %c: i32, %d: !llvm.ptr<3>, %e: i16, %f: i64) {
  // expected-error @+1 {{needs 0 offsets in the mode tile, but has 1}}
  "nvvm.cp.async.bulk.tensor.shared.cluster.global"(%a, %b, %c, %c, %d, %e, %f) <{operandSegmentSizes = array<i32: 1, 1, 2, 1, 1, 0, 1, 0>}> : (!llvm.ptr<7>, !llvm.ptr, i32, i32, !llvm.ptr<3>, i16, i64) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_prefetch(%a: !llvm.ptr, %b: i64) {
  // expected-error @+1 {{needs at least 1 and at most 5 coordinates, but has 0}}
  "nvvm.cp.async.bulk.tensor.prefetch"(%a, %b) <{operandSegmentSizes = array<i32: 1, 0, 0, 1>}> : (!llvm.ptr, i64) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%a: !llvm.ptr, %b: !llvm.ptr<3>) {
  // expected-error @+1 {{needs at least 1 and at most 5 coordinates, but has 0}}
  "nvvm.cp.async.bulk.tensor.global.shared.cta"(%a, %b) <{operandSegmentSizes = array<i32: 1, 1, 0, 0, 0>}> : (!llvm.ptr, !llvm.ptr<3>) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_reduce(%a: !llvm.ptr, %b: !llvm.ptr<3>) {
  // expected-error @+1 {{needs at least 1 and at most 5 coordinates, but has 0}}
  "nvvm.cp.async.bulk.tensor.reduce"(%a, %b) <{redKind = #nvvm.tma_redux_kind<or>, operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (!llvm.ptr, !llvm.ptr<3>) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%a: !llvm.ptr<3>, %b: !llvm.ptr, %c: i32, %d: i16, %e: i64, %f: i1) {
  // expected-error @+1 {{cannot have both `isCTAOnly` and a predicate}}
  "nvvm.cp.async.bulk.tensor.shared.cluster.global"(%a, %b, %c, %c, %a, %d, %e, %f) <{isCTAOnly = true, group = #nvvm.cta_group<cta_1>, operandSegmentSizes = array<i32: 1, 1, 2, 1, 0, 1, 1, 1>}> : (!llvm.ptr<3>, !llvm.ptr, i32, i32, !llvm.ptr<3>, i16, i64, i1) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%a: !llvm.ptr<3>, %b: !llvm.ptr, %c: i32, %d: i16, %e: i1) {
  // expected-error @+1 {{cannot have a predicate in the mode im2col_w}}
  "nvvm.cp.async.bulk.tensor.shared.cluster.global"(%a, %b, %c, %c, %c, %c, %a, %d, %d, %e) <{mode = #nvvm.tma_load_mode<im2col_w>, operandSegmentSizes = array<i32: 1, 1, 4, 1, 2, 0, 0, 1>}> : (!llvm.ptr<3>, !llvm.ptr, i32, i32, i32, i32, !llvm.ptr<3>, i16, i16, i1) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_shared_cluster_global(%a: !llvm.ptr<3>, %b: !llvm.ptr, %c: i32, %d: i16) {
  // expected-error @+1 {{needs its destination to be !llvm.ptr<7>}}
  "nvvm.cp.async.bulk.tensor.shared.cluster.global"(%a, %b, %c, %c, %a, %d, %d) <{operandSegmentSizes = array<i32: 1, 1, 2, 1, 2, 0, 0, 0>}> : (!llvm.ptr<3>, !llvm.ptr, i32, i32, !llvm.ptr<3>, i16, i16) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_global_shared_cta(%a: !llvm.ptr, %b: !llvm.ptr<3>, %c: i32, %d: i64, %e: i1) {
  // expected-error @+1 {{needs the mode tile and no cache hint to have a predicate}}
  "nvvm.cp.async.bulk.tensor.global.shared.cta"(%a, %b, %c, %d, %e) <{operandSegmentSizes = array<i32: 1, 1, 1, 1, 1>}> : (!llvm.ptr, !llvm.ptr<3>, i32, i64, i1) -> ()
  return
}

// -----

func.func @cp_async_bulk_tensor_reduce(%a: !llvm.ptr, %b: !llvm.ptr<3>) {
  // expected-error @+1 {{cannot scatter}}
  "nvvm.cp.async.bulk.tensor.reduce"(%a, %b) <{redKind = #nvvm.tma_redux_kind<or>, mode = #nvvm.tma_store_mode<tile_scatter4>, operandSegmentSizes = array<i32: 1, 1, 0, 0>}> : (!llvm.ptr, !llvm.ptr<3>) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr<1>) {
  // expected-error @+1 {{needs exactly one of a cache level and `tensormap`}}
  "nvvm.prefetch"(%a) : (!llvm.ptr<1>) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr<1>) {
  // expected-error @+1 {{needs a generic or constant pointer to a tensor map}}
  "nvvm.prefetch"(%a) <{tensormap}> : (!llvm.ptr<1>) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr<4>) {
  // expected-error @+1 {{cannot give a tensor map an eviction priority}}
  "nvvm.prefetch"(%a) <{evictPriority = #nvvm<cache_eviction_priority evict_first>, tensormap, uniform}> : (!llvm.ptr<4>) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr<4>, %b: i1) {
  // expected-error @+1 {{needs a generic pointer for `in_param_space`}}
  "nvvm.prefetch"(%a, %b) <{tensormap, in_param_space}> : (!llvm.ptr<4>, i1) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr<4>, %b: i1) {
  // expected-error @+1 {{cannot bring constant memory into L1}}
  "nvvm.prefetch"(%a, %b) <{cacheLevel = #nvvm<prefetch_cache_level L1>, uniform}> : (!llvm.ptr<4>, i1) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr, %b: i1) {
  // expected-error @+1 {{needs the level L1 and a generic pointer to be uniform}}
  "nvvm.prefetch"(%a, %b) <{cacheLevel = #nvvm<prefetch_cache_level L2>, uniform, in_param_space}> : (!llvm.ptr, i1) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr) {
  // expected-error @+1 {{needs the level L2 and a global pointer to have an eviction priority}}
  "nvvm.prefetch"(%a) <{cacheLevel = #nvvm<prefetch_cache_level L2>, evictPriority = #nvvm<cache_eviction_priority evict_normal>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr<1>) {
  // expected-error @+1 {{needs evict_normal or evict_last, not evict_unchanged}}
  "nvvm.prefetch"(%a) <{cacheLevel = #nvvm<prefetch_cache_level L2>, evictPriority = #nvvm<cache_eviction_priority evict_unchanged>, in_param_space}> : (!llvm.ptr<1>) -> ()
  return
}

// -----

func.func @prefetch(%a: !llvm.ptr, %b: i1) {
  // expected-error @+1 {{can have a predicate only for a tensor map}}
  "nvvm.prefetch"(%a, %b) <{cacheLevel = #nvvm<prefetch_cache_level L2>}> : (!llvm.ptr, i1) -> ()
  return
}

// -----

func.func @st_bulk(%a: !llvm.ptr, %b: i64) {
  // expected-error @+1 {{can only store zeros}}
  "nvvm.st.bulk"(%a, %b) <{initVal = 2}> : (!llvm.ptr, i64) -> ()
  return
}

// -----

func.func @mapa(%a: !llvm.ptr<3>, %b: i32) {
  // expected-error @+1 {{cannot map !llvm.ptr<3> to !llvm.ptr}}
  %0 = "nvvm.mapa"(%a, %b) : (!llvm.ptr<3>, i32) -> !llvm.ptr
  return
}

// -----

func.func @tcgen05_ld(%a: !llvm.ptr<6>) {
  // expected-error @+1 {{needs at least 4 registers for shape_16x256b}}
  %0 = "nvvm.tcgen05.ld"(%a) <{shape = #nvvm.tcgen05_ldst_shape<shape_16x256b>}> : (!llvm.ptr<6>) -> i32
  return
}

// -----

func.func @tcgen05_st(%a: !llvm.ptr<6>, %b: i32) {
  // expected-error @+1 {{needs at least 2 registers for shape_16x128b}}
  "nvvm.tcgen05.st"(%a, %b) <{shape = #nvvm.tcgen05_ldst_shape<shape_16x128b>}> : (!llvm.ptr<6>, i32) -> ()
  return
}

// -----

func.func @match_sync(%a: i32) {
  // expected-error @+1 {{gives a structure of i32 and i1, not i32}}
  %0 = "nvvm.match.sync"(%a, %a) <{kind = #nvvm<match_sync_kind all>}> : (i32, i32) -> i32
  return
}

// -----

func.func @vote_sync(%a: i32, %b: i1) {
  // expected-error @+1 {{gives i1, not i32}}
  %0 = "nvvm.vote.sync"(%a, %b) <{kind = #nvvm<vote_sync_kind any>}> : (i32, i1) -> i32
  return
}

// -----

func.func @shfl_sync(%a: i32) {
  // expected-error @+1 {{gives i32 without `return_value_and_is_valid`, not f32}}
  %0 = "nvvm.shfl.sync"(%a, %a, %a, %a) <{kind = #nvvm<shfl_kind idx>}> : (i32, i32, i32, i32) -> f32
  return
}

// -----

func.func @mma_sp_sync(%a: i32) {
  // expected-error @+1 {{has no instruction for s32 with the sizes 8x8x16}}
  %0 = "nvvm.mma.sp.sync"(%a, %a, %a, %a, %a, %a) <{shape = #nvvm.shape<m = 8, n = 8, k = 16>, multiplicandAPtxType = #nvvm.mma_type<s32>, multiplicandBPtxType = #nvvm.mma_type<s8>, operandSegmentSizes = array<i32: 1, 1, 2, 1, 1>}> : (i32, i32, i32, i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @mma_sync(%a: f64) {
  // expected-error @+1 {{has no instruction for u8 with the sizes 8x8x4}}
  %0 = "nvvm.mma.sync"(%a, %a, %a, %a) <{shape = #nvvm.shape<m = 8, n = 8, k = 4>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<u8>, multiplicandBPtxType = #nvvm.mma_type<f64>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @mma_sp_sync(%a: i32, %b: f64) {
  // expected-error @+1 {{needs 4 register(s) of f32 for C}}
  %0 = "nvvm.mma.sp.sync"(%a, %a, %a, %a, %b, %a, %a) <{shape = #nvvm.shape<m = 16, n = 8, k = 8>, multiplicandAPtxType = #nvvm.mma_type<tf32>, multiplicandBPtxType = #nvvm.mma_type<tf32>, operandSegmentSizes = array<i32: 2, 2, 1, 1, 1>}> : (i32, i32, i32, i32, f64, i32, i32) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @mma_sync(%a: f64) {
  // expected-error @+1 {{needs 2 register(s) of f64 for C}}
  %0 = "nvvm.mma.sync"(%a, %a, %a, %a, %a, %a) <{shape = #nvvm.shape<m = 8, n = 8, k = 4>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<f64>, multiplicandBPtxType = #nvvm.mma_type<f64>, operandSegmentSizes = array<i32: 1, 1, 4>}> : (f64, f64, f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @mma_sync(%a: i32) {
  // expected-error @+1 {{needs `intOverflowBehavior` for s8}}
  %0 = "nvvm.mma.sync"(%a, %a, %a, %a) <{shape = #nvvm.shape<m = 8, n = 8, k = 16>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<row>, multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (i32, i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @mma_sp_sync(%a: i32) {
  // expected-error @+1 {{needs `intOverflowBehavior` for s8}}
  %0 = "nvvm.mma.sp.sync"(%a, %a, %a, %a, %a, %a, %a, %a, %a, %a) <{shape = #nvvm.shape<m = 16, n = 8, k = 32>, multiplicandAPtxType = #nvvm.mma_type<s8>, multiplicandBPtxType = #nvvm.mma_type<s8>, operandSegmentSizes = array<i32: 2, 2, 4, 1, 1>}> : (i32, i32, i32, i32, i32, i32, i32, i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @mma_sync(%a: i32) {
  // expected-error @+1 {{needs `b1Op` for single bits}}
  %0 = "nvvm.mma.sync"(%a, %a, %a, %a, %a, %a, %a) <{shape = #nvvm.shape<m = 16, n = 8, k = 128>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<b1>, multiplicandBPtxType = #nvvm.mma_type<b1>, operandSegmentSizes = array<i32: 2, 1, 4>}> : (i32, i32, i32, i32, i32, i32, i32) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @mma_sync(%a: f64) {
  // expected-error @+1 {{needs A by rows and B by columns, but for f16 with the sizes 8x8x4}}
  %0 = "nvvm.mma.sync"(%a, %a, %a, %a) <{shape = #nvvm.shape<m = 8, n = 8, k = 4>, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>, multiplicandAPtxType = #nvvm.mma_type<f64>, multiplicandBPtxType = #nvvm.mma_type<f64>, operandSegmentSizes = array<i32: 1, 1, 2>}> : (f64, f64, f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @mma_block_scale(%a: i32, %b: f32, %c: i16) {
  // expected-error @+1 {{has no instruction for this `kind` with this number and format of scales}}
  %0 = "nvvm.mma.block_scale"(%a, %a, %a, %a, %a, %a, %b, %b, %b, %b, %a, %c, %c, %a, %c, %c) <{shape = #nvvm.shape<m = 16, n = 8, k = 32>, multiplicandAPtxType = #nvvm.mma_type<e5m2>, multiplicandBPtxType = #nvvm.mma_type<e5m2>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, operandSegmentSizes = array<i32: 4, 2, 4, 1, 1, 1, 1, 1, 1>}> : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i16, i16, i32, i16, i16) -> !llvm.struct<(f32, i1)>
  return
}

// -----

func.func @mma_sp_block_scale(%a: i32, %b: f64, %c: i16) {
  // expected-error @+1 {{has no instruction for this `kind` with this number and format of scales}}
  %0 = "nvvm.mma.sp.block_scale"(%a, %a, %a, %a, %a, %a, %a, %a, %b, %b, %a, %a, %a, %c, %c, %a, %c, %c) <{shape = #nvvm.shape<m = 16, n = 8, k = 128>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x4>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, orderedMetadata, operandSegmentSizes = array<i32: 4, 4, 2, 1, 1, 1, 1, 1, 1, 1, 1>}> : (i32, i32, i32, i32, i32, i32, i32, i32, f64, f64, i32, i32, i32, i16, i16, i32, i16, i16) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @mma_block_scale(%a: i32, %b: f32, %c: i16) {
  // expected-error @+1 {{needs the sizes 16x8x32 for its kind}}
  %0 = "nvvm.mma.block_scale"(%a, %a, %a, %a, %a, %a, %b, %b, %b, %b, %a, %c, %c, %a, %c, %c) <{shape = #nvvm.shape<m = 64, n = 40, k = 128>, multiplicandAPtxType = #nvvm.mma_type<e5m2>, multiplicandBPtxType = #nvvm.mma_type<e5m2>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, operandSegmentSizes = array<i32: 4, 2, 4, 1, 1, 1, 1, 1, 1>}> : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i16, i16, i32, i16, i16) -> !llvm.struct<(f32, i1)>
  return
}

// -----

func.func @mma_sp_block_scale(%a: i32, %b: f32, %c: i16) {
  // expected-error @+1 {{needs the sizes 16x8x64 for its kind}}
  %0 = "nvvm.mma.sp.block_scale"(%a, %a, %a, %a, %a, %a, %b, %b, %b, %b, %a, %a, %a, %c, %c, %a, %c, %c) <{shape = #nvvm.shape<m = 64, n = 16, k = 16>, multiplicandAPtxType = #nvvm.mma_type<e3m2>, multiplicandBPtxType = #nvvm.mma_type<e3m2>, scaleVecSize = #nvvm.scale_vec_size<x1>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf8f6f4>, orderedMetadata, operandSegmentSizes = array<i32: 4, 2, 4, 1, 1, 1, 1, 1, 1, 1, 1>}> : (i32, i32, i32, i32, i32, i32, f32, f32, f32, f32, i32, i32, i32, i16, i16, i32, i16, i16) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @mma_sp_block_scale(%a: i32, %b: f32, %c: i16) {
  // expected-error @+1 {{needs `orderedMetadata`}}
  %0 = "nvvm.mma.sp.block_scale"(%a, %a, %a, %a, %b, %b, %b, %b, %b, %b, %b, %a, %a, %a, %c, %c, %a, %c, %c) <{shape = #nvvm.shape<m = 16, n = 8, k = 128>, multiplicandAPtxType = #nvvm.mma_type<e2m1>, multiplicandBPtxType = #nvvm.mma_type<e2m1>, scaleVecSize = #nvvm.scale_vec_size<x2>, blockScaleFormat = #nvvm.block_scale_format<ue8m0>, kind = #nvvm.block_scale_kind<mxf4>, operandSegmentSizes = array<i32: 4, 3, 4, 1, 1, 1, 1, 1, 1, 1, 1>}> : (i32, i32, i32, i32, f32, f32, f32, f32, f32, f32, f32, i32, i32, i32, i16, i16, i32, i16, i16) -> !llvm.struct<(f32, f32, f32, f32)>
  return
}

// -----

func.func @barrier(%a: i32) {
  // expected-error @+1 {{needs an id to have a number of threads}}
  "nvvm.barrier"(%a) <{operandSegmentSizes = array<i32: 0, 1, 0>}> : (i32) -> ()
  return
}

// -----

func.func @barrier(%a: i32) {
  // expected-error @+1 {{needs a reduction and its condition, or neither}}
  "nvvm.barrier"(%a) <{operandSegmentSizes = array<i32: 0, 0, 1>}> : (i32) -> ()
  return
}

// -----

func.func @barrier(%a: i32) {
  // expected-error @+1 {{cannot have both an id and a reduction}}
  "nvvm.barrier"(%a, %a) <{reductionOp = #nvvm.reduction<and>, operandSegmentSizes = array<i32: 1, 0, 1>}> : (i32, i32) -> ()
  return
}

// -----

func.func @fence_sync_restrict() {
  // expected-error @+1 {{needs acquire or release, not sc}}
  "nvvm.fence.sync_restrict"() <{order = #nvvm.mem_order<sc>}> : () -> ()
  return
}

// -----

func.func @fence_proxy_sync_restrict() {
  // expected-error @+1 {{needs acquire or release, not sc}}
  "nvvm.fence.proxy.sync_restrict"() <{order = #nvvm.mem_order<sc>}> : () -> ()
  return
}

// -----

func.func @fence_proxy_release() {
  // expected-error @+1 {{can only lead from the generic proxy to the tensormap one}}
  "nvvm.fence.proxy.release"() <{scope = #nvvm.mem_scope<cta>, toProxy = #nvvm.proxy_kind<alias>}> : () -> ()
  return
}

// -----

func.func @fence_proxy_sync_restrict() {
  // expected-error @+1 {{can only lead from the generic proxy to the async one}}
  "nvvm.fence.proxy.sync_restrict"() <{order = #nvvm.mem_order<acquire>, toProxy = #nvvm.proxy_kind<alias>}> : () -> ()
  return
}

// -----

func.func @fence_proxy_acquire(%a: !llvm.ptr, %b: i32) {
  // expected-error @+1 {{can only lead from the generic proxy to the tensormap one}}
  "nvvm.fence.proxy.acquire"(%a, %b) <{scope = #nvvm.mem_scope<gpu>, toProxy = #nvvm.proxy_kind<async>}> : (!llvm.ptr, i32) -> ()
  return
}

// -----

func.func @fence_proxy() {
  // expected-error @+1 {{cannot order the generic proxy in both directions}}
  "nvvm.fence.proxy"() <{kind = #nvvm.proxy_kind<generic>}> : () -> ()
  return
}

// -----

func.func @fence_proxy() {
  // expected-error @+1 {{has a `space` exactly if its kind is async.shared}}
  "nvvm.fence.proxy"() <{kind = #nvvm.proxy_kind<async.shared>}> : () -> ()
  return
}

// -----

func.func @mbarrier_arrive(%a: !llvm.ptr) {
  // expected-error @+1 {{needs the scope cta or cluster}}
  "nvvm.mbarrier.arrive"(%a) <{scope = #nvvm.mem_scope<gpu>}> : (!llvm.ptr) -> ()
  return
}

// -----

func.func @mbarrier_arrive_drop(%a: !llvm.ptr<7>) {
  // expected-error @+1 {{needs the scope cta or cluster}}
  "nvvm.mbarrier.arrive_drop"(%a) <{scope = #nvvm.mem_scope<gpu>}> : (!llvm.ptr<7>) -> ()
  return
}

// -----

func.func @mbarrier_try_wait(%a: !llvm.ptr, %b: i32) {
  // expected-error @+1 {{needs the scope cta or cluster}}
  %0 = "nvvm.mbarrier.try_wait"(%a, %b) <{scope = #nvvm.mem_scope<gpu>}> : (!llvm.ptr, i32) -> i1
  return
}

// -----

func.func @mbarrier_arrive(%a: !llvm.ptr<7>) {
  // expected-error @+1 {{cannot give the state of another block's barrier}}
  %0 = "nvvm.mbarrier.arrive"(%a) : (!llvm.ptr<7>) -> i64
  return
}

// -----

func.func @mbarrier_arrive_drop(%a: !llvm.ptr<7>) {
  // expected-error @+1 {{cannot give the state of another block's barrier}}
  %0 = "nvvm.mbarrier.arrive_drop"(%a) : (!llvm.ptr<7>) -> i64
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%a: !llvm.ptr<7>, %b: i32) {
  // expected-error @+1 {{cannot give the state of another block's barrier}}
  %0 = "nvvm.mbarrier.arrive.expect_tx"(%a, %b) : (!llvm.ptr<7>, i32) -> i64
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%a: !llvm.ptr<7>, %b: i32, %c: i1) {
  // expected-error @+1 {{needs the scope cta to have a predicate}}
  "nvvm.mbarrier.arrive.expect_tx"(%a, %b, %c) <{scope = #nvvm.mem_scope<sys>}> : (!llvm.ptr<7>, i32, i1) -> ()
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%a: !llvm.ptr<7>, %b: i32, %c: i1) {
  // expected-error @+1 {{needs the block's own barrier to have a predicate}}
  %0 = "nvvm.mbarrier.arrive.expect_tx"(%a, %b, %c) : (!llvm.ptr<7>, i32, i1) -> i64
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%a: !llvm.ptr, %b: i32, %c: i1) {
  // expected-error @+1 {{cannot have both a result and a predicate}}
  %0 = "nvvm.mbarrier.arrive.expect_tx"(%a, %b, %c) : (!llvm.ptr, i32, i1) -> i64
  return
}

// -----

func.func @mbarrier_arrive_expect_tx(%a: !llvm.ptr<3>, %b: i32, %c: i1) {
  // expected-error @+1 {{cannot be relaxed and have a predicate}}
  "nvvm.mbarrier.arrive.expect_tx"(%a, %b, %c) <{relaxed = true}> : (!llvm.ptr<3>, i32, i1) -> ()
  return
}

// -----

func.func @tcgen05_cp(%a: !llvm.ptr<6>, %b: i64) {
  // expected-error @+1 {{cannot copy shape_64x128b with the multicast none}}
  "nvvm.tcgen05.cp"(%a, %b) <{shape = #nvvm.tcgen05_cp_shape<shape_64x128b>}> : (!llvm.ptr<6>, i64) -> ()
  return
}

// -----

func.func @tcgen05_ld(%a: !llvm.ptr<6>) {
  // expected-error @+1 {{needs an offset for shape_16x32bx2}}
  %0 = "nvvm.tcgen05.ld"(%a) <{shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>}> : (!llvm.ptr<6>) -> vector<2xi32>
  return
}

// -----

func.func @tcgen05_st(%a: !llvm.ptr<6>, %b: vector<4xi32>) {
  // expected-error @+1 {{needs an offset for shape_16x32bx2}}
  "nvvm.tcgen05.st"(%a, %b) <{shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>}> : (!llvm.ptr<6>, vector<4xi32>) -> ()
  return
}

// -----

func.func @tcgen05_ld(%a: !llvm.ptr<6>, %b: i64) {
  // expected-error @+1 {{cannot have an offset for shape_16x64b}}
  %0 = "nvvm.tcgen05.ld"(%a, %b) <{pack, shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>}> : (!llvm.ptr<6>, i64) -> i32
  return
}

// -----

func.func @tcgen05_mma(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1, %e: vector<4xi32>) {
  // expected-error @+1 {{needs 8 words in its mask of lanes, but has 4}}
  "nvvm.tcgen05.mma"(%a, %a, %b, %c, %d, %e) <{kind = #nvvm.tcgen05_mma_kind<i8>, ctaGroup = #nvvm.cta_group<cta_2>, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 1>}> : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, vector<4xi32>) -> ()
  return
}

// -----

func.func @tcgen05_mma_sp(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1, %e: vector<4xi32>) {
  // expected-error @+1 {{needs 8 words in its mask of lanes, but has 4}}
  "nvvm.tcgen05.mma.sp"(%a, %b, %b, %c, %d, %a, %b, %e) <{kind = #nvvm.tcgen05_mma_kind<i8>, ctaGroup = #nvvm.cta_group<cta_2>, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 1, 1>}> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, i64, vector<4xi32>) -> ()
  return
}

// -----

func.func @tcgen05_mma(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{can shift `A` only in tensor memory}}
  "nvvm.tcgen05.mma"(%a, %b, %b, %c, %d) <{kind = #nvvm.tcgen05_mma_kind<tf32>, ctaGroup = #nvvm.cta_group<cta_2>, aShift, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 0>}> : (!llvm.ptr<6>, i64, i64, i32, i1) -> ()
  return
}

// -----

func.func @tcgen05_mma_sp(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{can shift `A` only in tensor memory}}
  "nvvm.tcgen05.mma.sp"(%a, %b, %b, %c, %d, %a) <{kind = #nvvm.tcgen05_mma_kind<f16>, ctaGroup = #nvvm.cta_group<cta_1>, aShift, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 0, 0>}> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>) -> ()
  return
}

// -----

func.func @tcgen05_mma(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{cannot both shift `A` and keep it in the collector}}
  "nvvm.tcgen05.mma"(%a, %a, %b, %c, %d) <{kind = #nvvm.tcgen05_mma_kind<tf32>, ctaGroup = #nvvm.cta_group<cta_2>, collectorOp = #nvvm.tcgen05_mma_collectorop<use>, aShift, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 0, 0>}> : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1) -> ()
  return
}

// -----

func.func @tcgen05_mma_sp(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{cannot both shift `A` and keep it in the collector}}
  "nvvm.tcgen05.mma.sp"(%a, %a, %b, %c, %d, %a) <{kind = #nvvm.tcgen05_mma_kind<f8f6f4>, ctaGroup = #nvvm.cta_group<cta_2>, collectorOp = #nvvm.tcgen05_mma_collectorop<use>, aShift, operandSegmentSizes = array<i32: 1, 1, 1, 1, 1, 1, 0, 0>}> : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>) -> ()
  return
}

// -----

func.func @tcgen05_mma_block_scale(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{needs a `blockScale` for the kind mxf4nvf4}}
  "nvvm.tcgen05.mma.block_scale"(%a, %b, %b, %c, %d, %a, %a) <{kind = #nvvm.block_scale_kind<mxf4nvf4>, ctaGroup = #nvvm.cta_group<cta_2>}> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>) -> ()
  return
}

// -----

func.func @tcgen05_mma_sp_block_scale(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{needs a `blockScale` for the kind mxf4nvf4}}
  "nvvm.tcgen05.mma.sp.block_scale"(%a, %b, %b, %c, %d, %a, %a, %a) <{kind = #nvvm.block_scale_kind<mxf4nvf4>, ctaGroup = #nvvm.cta_group<cta_2>}> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>) -> ()
  return
}

// -----

func.func @tcgen05_mma_block_scale(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{needs the kind mxf4nvf4 for block16}}
  "nvvm.tcgen05.mma.block_scale"(%a, %b, %b, %c, %d, %a, %a) <{kind = #nvvm.block_scale_kind<mxf4>, ctaGroup = #nvvm.cta_group<cta_2>, blockScale = #nvvm.tcgen05_mma_block_scale<block16>}> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>) -> ()
  return
}

// -----

func.func @tcgen05_mma_sp_block_scale(%a: !llvm.ptr<6>, %b: i64, %c: i32, %d: i1) {
  // expected-error @+1 {{needs the kind mxf4nvf4 for block16}}
  "nvvm.tcgen05.mma.sp.block_scale"(%a, %b, %b, %c, %d, %a, %a, %a) <{kind = #nvvm.block_scale_kind<mxf4>, ctaGroup = #nvvm.cta_group<cta_1>, blockScale = #nvvm.tcgen05_mma_block_scale<block16>}> : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>) -> ()
  return
}

// -----

func.func @read_ptx_sreg_smid() {
  // expected-error @+1 {{has a range with equal bounds, which must then be all zeros or all ones}}
  %0 = "nvvm.read.ptx.sreg.smid"() <{range = #llvm.constant_range<i32, 3, 3>}> : () -> i32
  return
}

// -----

func.func @read_ptx_sreg_tid_z() {
  // expected-error @+1 {{has a range with equal bounds, which must then be all zeros or all ones}}
  %0 = "nvvm.read.ptx.sreg.tid.z"() <{range = #llvm.constant_range<i32, 3, 3>}> : () -> i32
  return
}

// -----

func.func @read_ptx_sreg_laneid() {
  // expected-error @+1 {{has a range with equal bounds, which must then be all zeros or all ones}}
  %0 = "nvvm.read.ptx.sreg.laneid"() <{range = #llvm.constant_range<i32, 3, 3>}> : () -> i32
  return
}

// -----

func.func @prmt(%a: i32) {
  // expected-error @+1 {{picks from 2 word(s) in the mode b4e}}
  %0 = "nvvm.prmt"(%a, %a) <{mode = #nvvm.permute_mode<b4e>}> : (i32, i32) -> i32
  return
}

// -----

func.func @pmevent() {
  // expected-error @+1 {{needs exactly one of `id` and `mask`}}
  "nvvm.pmevent"() : () -> ()
  return
}

// -----

func.func @pmevent() {
  // expected-error @+1 {{needs an `id` from 0 to 15}}
  "nvvm.pmevent"() <{eventId = 40 : i32}> : () -> ()
  return
}

// -----

func.func @setmaxregister() {
  // expected-error @+1 {{needs a multiple of 8 from 24 to 256, not 1}}
  "nvvm.setmaxregister"() <{regCount = 1 : i32, action = #nvvm<action decrease>}> : () -> ()
  return
}

// -----

func.func @shfl_sync(%a: i32) {
  // expected-error @+1 {{gives a structure of i32 and i1, not i32}}
  %0 = "nvvm.shfl.sync"(%a, %a, %a, %a) <{kind = #nvvm<shfl_kind bfly>, return_value_and_is_valid}> : (i32, i32, i32, i32) -> i32
  return
}

// -----

func.func @redux_sync(%a: i32) {
  // expected-error @+1 {{can have `abs` and `nan` only on f32}}
  %0 = "nvvm.redux.sync"(%a, %a) <{kind = #nvvm<redux_kind or>, nan = true}> : (i32, i32) -> i32
  return
}

// -----

func.func @redux_sync(%a: i32) {
  // expected-error @+1 {{cannot combine i32 by fmin}}
  %0 = "nvvm.redux.sync"(%a, %a) <{kind = #nvvm<redux_kind fmin>}> : (i32, i32) -> i32
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(f32, i1)>, %b: i64) {
  // expected-error @+1 {{cannot add products of f16 and f16 to e5m2}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 8, k = 16>, typeA = #nvvm.wgmma_type<f16>, typeB = #nvvm.wgmma_type<f16>, typeD = #nvvm.wgmma_type<e5m2>, scaleD = #nvvm.wgmma_scale_out<zero>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<one>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>}> : (!llvm.struct<(f32, i1)>, i64, i64) -> !llvm.struct<(f32, i1)>
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(i32, i32, i32, i32)>, %b: i64) {
  // expected-error @+1 {{needs m = 64 and k = 32 for s8}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 8, k = 64>, typeA = #nvvm.wgmma_type<s8>, typeB = #nvvm.wgmma_type<s8>, typeD = #nvvm.wgmma_type<s32>, scaleD = #nvvm.wgmma_scale_out<zero>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<one>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>}> : (!llvm.struct<(i32, i32, i32, i32)>, i64, i64) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(i32, i32)>, %b: i64) {
  // expected-error @+1 {{needs A by rows and B by columns for e4m3}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 16, k = 32>, typeA = #nvvm.wgmma_type<e4m3>, typeB = #nvvm.wgmma_type<e4m3>, typeD = #nvvm.wgmma_type<f16>, scaleD = #nvvm.wgmma_scale_out<zero>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<one>, layoutA = #nvvm.mma_layout<col>, layoutB = #nvvm.mma_layout<col>}> : (!llvm.struct<(i32, i32)>, i64, i64) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(i32, i32, i32, i32)>, %b: i64) {
  // expected-error @+1 {{cannot negate a factor of integers}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 8, k = 32>, typeA = #nvvm.wgmma_type<s8>, typeB = #nvvm.wgmma_type<s8>, typeD = #nvvm.wgmma_type<s32>, scaleD = #nvvm.wgmma_scale_out<zero>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<neg>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, satfinite = #nvvm.mma_int_overflow<satfinite>}> : (!llvm.struct<(i32, i32, i32, i32)>, i64, i64) -> !llvm.struct<(i32, i32, i32, i32)>
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(f32, f32, f32, i32)>, %b: i64) {
  // expected-error @+1 {{can only saturate s32}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 8, k = 16>, typeA = #nvvm.wgmma_type<f16>, typeB = #nvvm.wgmma_type<f16>, typeD = #nvvm.wgmma_type<f32>, scaleD = #nvvm.wgmma_scale_out<one>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<one>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, satfinite = #nvvm.mma_int_overflow<satfinite>}> : (!llvm.struct<(f32, f32, f32, i32)>, i64, i64) -> !llvm.struct<(f32, f32, f32, i32)>
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(i32, i1)>, %b: i64) {
  // expected-error @+1 {{needs 4 registers in its accumulator, but has 2}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 8, k = 16>, typeA = #nvvm.wgmma_type<f16>, typeB = #nvvm.wgmma_type<f16>, typeD = #nvvm.wgmma_type<f32>, scaleD = #nvvm.wgmma_scale_out<one>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<one>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>}> : (!llvm.struct<(i32, i1)>, i64, i64) -> !llvm.struct<(i32, i1)>
  return
}

// -----

func.func @wgmma_mma_async(%a: !llvm.struct<(f32, f32, f32, i32)>, %b: i64) {
  // expected-error @+1 {{needs the registers of its accumulator to have one type}}
  %0 = "nvvm.wgmma.mma_async"(%a, %b, %b) <{shape = #nvvm.shape<m = 64, n = 16, k = 32>, typeA = #nvvm.wgmma_type<e4m3>, typeB = #nvvm.wgmma_type<e4m3>, typeD = #nvvm.wgmma_type<f16>, scaleD = #nvvm.wgmma_scale_out<zero>, scaleA = #nvvm.wgmma_scale_in<one>, scaleB = #nvvm.wgmma_scale_in<one>, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>}> : (!llvm.struct<(f32, f32, f32, i32)>, i64, i64) -> !llvm.struct<(f32, f32, f32, i32)>
  return
}

// -----

func.func @wmma_store(%a: !llvm.ptr, %b: i32) {
  // expected-error @+1 {{has no fragment c of s4 for the sizes 16x16x16}}
  "nvvm.wmma.store"(%a, %b) <{m = 16 : i32, n = 16 : i32, k = 16 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<s4>}> : (!llvm.ptr, i32) -> ()
  return
}

// -----

func.func @wmma_load(%a: !llvm.ptr, %b: i32) {
  // expected-error @+1 {{has no fragment a of u8 for the sizes 8x8x4}}
  %0 = "nvvm.wmma.load"(%a, %b) <{m = 8 : i32, n = 8 : i32, k = 4 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<u8>, frag = #nvvm.mma_frag<a>}> : (!llvm.ptr, i32) -> f64
  return
}

// -----

func.func @wmma_mma() {
  // expected-error @+1 {{has no fragment a of u8 for the sizes 32x16x16}}
  %0 = "nvvm.wmma.mma"() <{m = 32 : i32, n = 16 : i32, k = 16 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<row>, eltypeA = #nvvm.mma_type<u8>, eltypeB = #nvvm.mma_type<s32>}> : () -> !llvm.struct<(f32, f32, f32, i32)>
  return
}

// -----

func.func @wmma_store(%a: !llvm.ptr<5>, %b: i32) {
  // expected-error @+1 {{needs a generic, global or shared pointer}}
  "nvvm.wmma.store"(%a, %b, %b) <{m = 8 : i32, n = 8 : i32, k = 4 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<f64>}> : (!llvm.ptr<5>, i32, i32) -> ()
  return
}

// -----

func.func @wmma_load(%a: !llvm.ptr<5>, %b: i32) {
  // expected-error @+1 {{needs a generic, global or shared pointer}}
  %0 = "nvvm.wmma.load"(%a, %b) <{m = 8 : i32, n = 8 : i32, k = 4 : i32, layout = #nvvm.mma_layout<row>, eltype = #nvvm.mma_type<f64>, frag = #nvvm.mma_frag<a>}> : (!llvm.ptr<5>, i32) -> f64
  return
}

// -----

func.func @wmma_mma() {
  // expected-error @+1 {{cannot add products of e5m2 to f64}}
  %0 = "nvvm.wmma.mma"() <{m = 8 : i32, n = 8 : i32, k = 4 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<row>, eltypeA = #nvvm.mma_type<e5m2>, eltypeB = #nvvm.mma_type<f64>}> : () -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @wmma_mma(%a: f32) {
  // expected-error @+1 {{needs 4 operands, but has 2}}
  %0 = "nvvm.wmma.mma"(%a, %a) <{m = 8 : i32, n = 8 : i32, k = 4 : i32, layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<row>, eltypeA = #nvvm.mma_type<f64>, eltypeB = #nvvm.mma_type<f64>}> : (f32, f32) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @ldmatrix(%a: !llvm.ptr<3>) {
  // expected-error @+1 {{cannot load 8x8 matrices of b8 with the layout row}}
  %0 = "nvvm.ldmatrix"(%a) <{num = 1 : i32, layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b8>}> : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @ldmatrix(%a: !llvm.ptr<3>) {
  // expected-error @+1 {{must fill 1, 2 or 4 registers, not 3}}
  %0 = "nvvm.ldmatrix"(%a) <{num = 3 : i32, layout = #nvvm.mma_layout<col>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b16>}> : (!llvm.ptr<3>) -> i32
  return
}

// -----

func.func @stmatrix(%a: !llvm.ptr<3>) {
  // expected-error @+1 {{must store 1, 2 or 4 registers}}
  "nvvm.stmatrix"(%a) <{layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 16, n = 8>, eltType = #nvvm.ld_st_matrix_elt_type<b8>}> : (!llvm.ptr<3>) -> ()
  return
}

// -----

func.func @stmatrix(%a: !llvm.ptr<3>, %b: i32) {
  // expected-error @+1 {{cannot store 8x16 matrices of b8 with the layout row}}
  "nvvm.stmatrix"(%a, %b) <{layout = #nvvm.mma_layout<row>, shape = #nvvm.ld_st_matrix_shape<m = 8, n = 16>, eltType = #nvvm.ld_st_matrix_elt_type<b8>}> : (!llvm.ptr<3>, i32) -> ()
  return
}

// -----

func.func @f(%s: !llvm.ptr<3>, %p: !llvm.ptr, %i: i32, %m: i16) {
  // expected-error @+1 {{cannot have a multicast mask or a group}}
  nvvm.cp.async.bulk.tensor.shared.cluster.global %s, %p, %s, box[%i] multicast_mask = %m {isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
  return
}

// -----

func.func @f(%a: i32) {
  // expected-error @+1 {{needs `multiplicandAPtxType`}}
  %0 = nvvm.mma.sync A[%a] B[%a] C[%a, %a] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (i32, i32, i32) -> !llvm.struct<(i32, i32)>
  return
}

// -----

func.func @f(%a: f64) {
  // expected-error @+1 {{one type each for A, B and C}}
  %0 = nvvm.mma.sync A[%a] B[%a] C[%a, %a] {layoutA = #nvvm.mma_layout<row>, layoutB = #nvvm.mma_layout<col>, shape = #nvvm.shape<m = 8, n = 8, k = 4>} : (f64, f64) -> !llvm.struct<(f64, f64)>
  return
}

// -----

func.func @f(%d: i64, %c: !llvm.struct<(f32, f32)>) {
  // expected-error @+1 {{with n = 4}}
  %0 = nvvm.wgmma.mma_async %d, %d, %c, #nvvm.shape<m = 64, n = 4, k = 16>, D [<f32>, <zero>], A [<f16>, <one>, <row>], B [<f16>, <one>, <col>] : !llvm.struct<(f32, f32)> -> !llvm.struct<(f32, f32)>
  return
}
