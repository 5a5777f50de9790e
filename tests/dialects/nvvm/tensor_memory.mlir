// RUN: opt
module {
  func.func @tcgen05_alloc(%arg0: !llvm.ptr, %arg1: i32, %arg2: i32, %arg3: i32, %arg4: !llvm.ptr<6>, %arg5: !llvm.ptr<6>, %arg6: !llvm.ptr<6>, %arg7: !llvm.ptr<6>, %arg8: i16, %arg9: i64, %arg10: i64, %arg11: i8, %arg12: i8, %arg13: i1, %arg14: vector<4xi32>, %arg15: vector<8xi32>) {
    nvvm.tcgen05.alloc %arg0, %arg1 : !llvm.ptr, i32
    nvvm.tcgen05.alloc %arg0, %arg1 {group = #nvvm.cta_group<cta_2>} : !llvm.ptr, i32
    nvvm.tcgen05.dealloc %arg4, %arg1 : !llvm.ptr<6>, i32
    nvvm.tcgen05.dealloc %arg4, %arg1 {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<6>, i32
    nvvm.tcgen05.relinquish_alloc_permit {group = #nvvm.cta_group<cta_2>}
    nvvm.tcgen05.relinquish_alloc_permit
    nvvm.tcgen05.fence <before>
    nvvm.tcgen05.wait <load>
    nvvm.tcgen05.commit %arg0, multicast_mask = %arg8 : !llvm.ptr, i16
    nvvm.tcgen05.commit %arg0 {group = #nvvm.cta_group<cta_2>} : !llvm.ptr
    nvvm.tcgen05.commit %arg0 : !llvm.ptr
    nvvm.tcgen05.shift %arg4 : !llvm.ptr<6>
    nvvm.tcgen05.cp %arg4, %arg9 {group = #nvvm.cta_group<cta_2>, multicast = #nvvm.tcgen05_cp_multicast<warpx2_02_13>, shape = #nvvm.tcgen05_cp_shape<shape_64x128b>, srcFormat = #nvvm.tcgen05_cp_src_fmt<b4x16_p64>}
    nvvm.tcgen05.cp %arg4, %arg9 {shape = #nvvm.tcgen05_cp_shape<shape_128x256b>}
    %0 = nvvm.tcgen05.mma_smem_desc(%arg1, %arg2, %arg3, %arg11, %arg13, %arg12) : (i32, i32, i32, i8, i1, i8) -> i64
    %1 = nvvm.tcgen05.ld %arg4 pack {shape = #nvvm.tcgen05_ldst_shape<shape_32x32b>} : vector<32xi32>
    %2 = nvvm.tcgen05.ld %arg4, %arg9 {shape = #nvvm.tcgen05_ldst_shape<shape_16x32bx2>} : vector<2xi32>
    %3 = nvvm.tcgen05.ld %arg4 {shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>} : i32
    nvvm.tcgen05.st %arg4, %arg1, %arg9 unpack {shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>} : i32
    nvvm.tcgen05.st %arg4, %arg1 {shape = #nvvm.tcgen05_ldst_shape<shape_16x64b>} : i32
    nvvm.tcgen05.mma %arg4, %arg5, %arg9, %arg1, %arg13 scale = %arg10 mask = %arg14 {aShift, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, i64, vector<4xi32>)
    nvvm.tcgen05.mma %arg4, %arg5, %arg9, %arg1, %arg13 {aShift, collectorOp = #nvvm.tcgen05_mma_collectorop<lastuse>, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<i8>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
    nvvm.tcgen05.mma %arg4, %arg5, %arg9, %arg1, %arg13 {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
    nvvm.tcgen05.mma.sp %arg4, %arg5, %arg9, %arg1, %arg13, %arg6 scale = %arg10 mask = %arg15 {aShift, collectorOp = #nvvm.tcgen05_mma_collectorop<lastuse>, ctaGroup = #nvvm.cta_group<cta_2>, kind = #nvvm.tcgen05_mma_kind<i8>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, i64, vector<8xi32>)
    nvvm.tcgen05.mma.sp %arg4, %arg5, %arg9, %arg1, %arg13, %arg6 {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>)
    nvvm.tcgen05.mma.block_scale %arg4, %arg9, %arg10, %arg1, %arg13, %arg5, %arg6 {blockScale = #nvvm.tcgen05_mma_block_scale<block32>, collectorOp = #nvvm.tcgen05_mma_collectorop<fill>, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (!llvm.ptr<6>, i64, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
    nvvm.tcgen05.mma.block_scale %arg4, %arg5, %arg9, %arg1, %arg13, %arg6, %arg7 {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>)
    return
  }
  func.func @tcgen05_mma_sp_block_scale(%arg0: !llvm.ptr<6>, %arg1: !llvm.ptr<6>, %arg2: !llvm.ptr<6>, %arg3: !llvm.ptr<6>, %arg4: !llvm.ptr<6>, %arg5: i64, %arg6: i64, %arg7: i32, %arg8: i1) {
    nvvm.tcgen05.mma.sp.block_scale %arg0, %arg1, %arg5, %arg7, %arg8, %arg2, %arg3, %arg4 {blockScale = #nvvm.tcgen05_mma_block_scale<block32>, collectorOp = #nvvm.tcgen05_mma_collectorop<lastuse>, ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>)
    nvvm.tcgen05.mma.sp.block_scale %arg0, %arg1, %arg5, %arg7, %arg8, %arg2, %arg3, %arg4 {ctaGroup = #nvvm.cta_group<cta_1>, kind = #nvvm.block_scale_kind<mxf8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, !llvm.ptr<6>, !llvm.ptr<6>)
    nvvm.tcgen05.mma.ws %arg0, %arg1, %arg5, %arg7, %arg8, %arg6 {kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, i64)
    nvvm.tcgen05.mma.ws %arg0, %arg1, %arg5, %arg7, %arg8 {collectorOp = #nvvm.tcgen05_mma_collectorop<use>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
    nvvm.tcgen05.mma.ws %arg0, %arg1, %arg5, %arg7, %arg8 {kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
    nvvm.tcgen05.mma.ws %arg0, %arg1, %arg5, %arg7, %arg8 {collectorBBuffer = #nvvm.tcgen05_mma_collectorb<b2>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1)
    nvvm.tcgen05.mma.ws.sp %arg0, %arg1, %arg5, %arg7, %arg8, %arg2, %arg6 {collectorOp = #nvvm.tcgen05_mma_collectorop<use>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, i64)
    nvvm.tcgen05.mma.ws.sp %arg0, %arg1, %arg5, %arg7, %arg8, %arg2 {kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>)
    nvvm.tcgen05.mma.ws.sp %arg0, %arg1, %arg5, %arg7, %arg8, %arg2, %arg6 {collectorBBuffer = #nvvm.tcgen05_mma_collectorb<b3>, kind = #nvvm.tcgen05_mma_kind<f8f6f4>} : (!llvm.ptr<6>, !llvm.ptr<6>, i64, i32, i1, !llvm.ptr<6>, i64)
    return
  }
}

