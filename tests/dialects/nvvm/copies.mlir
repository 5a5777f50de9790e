// RUN: opt
module {
  func.func @cp_async_shared_global(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr<3>, %arg2: !llvm.ptr<1>, %arg3: i32, %arg4: i32, %arg5: i32, %arg6: i32, %arg7: i32, %arg8: !llvm.ptr, %arg9: !llvm.ptr<7>, %arg10: i16, %arg11: i16, %arg12: i64, %arg13: i1) {
    nvvm.cp.async.shared.global %arg0, %arg2, 4, cache =  ca, %arg3 : !llvm.ptr<3>, !llvm.ptr<1>, i32
    nvvm.cp.async.shared.global %arg0, %arg2, 4, cache =  ca : !llvm.ptr<3>, !llvm.ptr<1>
    nvvm.cp.async.commit.group
    nvvm.cp.async.bulk.commit.group
    nvvm.cp.async.wait.group 1
    nvvm.cp.async.bulk.wait_group 1 {read}
    nvvm.cp.async.bulk.wait_group 1
    nvvm.cp.async.mbarrier.arrive %arg8 {noinc = true} : !llvm.ptr
    nvvm.cp.async.mbarrier.arrive %arg8 : !llvm.ptr
    nvvm.cp.async.bulk.shared.cluster.global %arg9, %arg2, %arg0, %arg3 multicast_mask = %arg10 l2_cache_hint = %arg12 : !llvm.ptr<7>, <1>
    nvvm.cp.async.bulk.shared.cluster.global %arg0, %arg2, %arg1, %arg3 : !llvm.ptr<3>, <1>
    nvvm.cp.async.bulk.shared.cluster.shared.cta %arg9, %arg0, %arg1, %arg3 : <7>, <3>
    nvvm.cp.async.bulk.global.shared.cta %arg2, %arg0, %arg3 l2_cache_hint = %arg12 byte_mask = %arg10 : <1>, <3>
    nvvm.cp.async.bulk.global.shared.cta %arg2, %arg0, %arg3 : <1>, <3>
    nvvm.cp.async.bulk.prefetch %arg2, %arg3 l2_cache_hint = %arg12 : <1>
    nvvm.cp.async.bulk.prefetch %arg2, %arg3 : <1>
    nvvm.cp.async.bulk.tensor.shared.cluster.global %arg9, %arg8, %arg0, box[%arg3, %arg4, %arg5, %arg6, %arg7] multicast_mask = %arg10 l2_cache_hint = %arg12 predicate = %arg13 {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<7>, !llvm.ptr
    nvvm.cp.async.bulk.tensor.shared.cluster.global %arg9, %arg8, %arg0, box[%arg3, %arg4, %arg5, %arg6, %arg7] multicast_mask = %arg10 l2_cache_hint = %arg12 : !llvm.ptr<7>, !llvm.ptr
    nvvm.cp.async.bulk.tensor.shared.cluster.global %arg9, %arg8, %arg0, box[%arg3, %arg4, %arg5, %arg6, %arg7] multicast_mask = %arg10 l2_cache_hint = %arg12 {group = #nvvm.cta_group<cta_2>, mode = #nvvm.tma_load_mode<tile_gather4>} : !llvm.ptr<7>, !llvm.ptr
    nvvm.cp.async.bulk.tensor.global.shared.cta %arg8, %arg0, box[%arg3, %arg4] l2_cache_hint = %arg12 : !llvm.ptr, <3>
    nvvm.cp.async.bulk.tensor.global.shared.cta %arg8, %arg0, box[%arg3, %arg4, %arg5], predicate = %arg13 : !llvm.ptr, <3>
    nvvm.cp.async.bulk.tensor.global.shared.cta %arg8, %arg0, box[%arg3, %arg4] : !llvm.ptr, <3>
    nvvm.cp.async.bulk.tensor.global.shared.cta %arg8, %arg0, box[%arg3, %arg4, %arg5] l2_cache_hint = %arg12 {mode = #nvvm.tma_store_mode<im2col>} : !llvm.ptr, <3>
    nvvm.cp.async.bulk.tensor.reduce %arg0, %arg1, box[%arg3, %arg4, %arg5] l2_cache_hint = %arg12 {mode = #nvvm.tma_store_mode<im2col>, redKind = #nvvm.tma_redux_kind<min>} : <3>, <3>
    nvvm.cp.async.bulk.tensor.reduce %arg8, %arg0, box[%arg3, %arg4] {redKind = #nvvm.tma_redux_kind<add>} : !llvm.ptr, <3>
    nvvm.cp.async.bulk.tensor.prefetch %arg8, box[%arg3, %arg4, %arg5] im2col[%arg10, %arg11] l2_cache_hint = %arg12 {mode = #nvvm.tma_load_mode<im2col_w>} : !llvm.ptr
    nvvm.cp.async.bulk.tensor.prefetch %arg8, box[%arg3, %arg4, %arg5, %arg6, %arg7] : !llvm.ptr
    nvvm.prefetch tensormap in_param_space, %arg8, predicate = %arg13 : !llvm.ptr, i1
    nvvm.prefetch level =  L2, %arg8 : !llvm.ptr
    nvvm.prefetch level =  L2, evict_priority =  evict_normal, %arg2 : !llvm.ptr<1>
    nvvm.st.bulk %arg8, size = %arg12 : !llvm.ptr
    %0 = nvvm.mapa %arg8, %arg3 : !llvm.ptr -> !llvm.ptr
    return
  }
}

