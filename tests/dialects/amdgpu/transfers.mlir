// RUN: opt
module {
  func.func @gather_to_lds(%arg0: memref<8x16xf16>, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: memref<8x16xf16, 3>, %arg6: memref<8x16xf16, strided<[32, 2]>, 3>) {
    amdgpu.gather_to_lds %arg0[%arg1, %arg2], %arg5[%arg3, %arg4] : f16, memref<8x16xf16>, memref<8x16xf16, 3>
    %0 = amdgpu.transpose_load %arg5[%arg1, %arg2] : memref<8x16xf16, 3> -> vector<4xf16>
    %1 = amdgpu.transpose_load %arg6[] : memref<8x16xf16, strided<[32, 2]>, 3> -> vector<8xi8>
    %2 = amdgpu.make_dma_base %arg0[%arg1, %arg2], %arg5[%arg3, %arg4] : memref<8x16xf16>, memref<8x16xf16, 3> -> !amdgpu.tdm_base<f16>
    %3 = amdgpu.make_gather_dma_base %arg0[%arg1, %arg2], %arg5[%arg3, %arg4] : memref<8x16xf16>, memref<8x16xf16, 3> -> !amdgpu.tdm_gather_base<f16, i32>
    return
  }
  func.func @make_dma_descriptor(%arg0: !amdgpu.tdm_base<f16>, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: vector<16xi1>, %arg7: i1, %arg8: i32, %arg9: i32, %arg10: i32, %arg11: memref<8x16xf16, 3>) {
    %0 = amdgpu.make_dma_descriptor %arg0 globalSize [%arg1, 64] globalStride [16, 1] sharedSize [16, 1] padShared(%arg8 every %arg9) workgroupMask %arg6 earlyTimeout %arg7 atomicBarrier(%arg11[%arg2, %arg3] : memref<8x16xf16, 3>) iterate %arg4, %arg10, %arg5 : !amdgpu.tdm_base<f16> -> !amdgpu.tdm_descriptor
    %1 = amdgpu.make_dma_descriptor %arg0 globalSize [%arg1, 64] globalStride [16, 1] sharedSize [16, 1] : !amdgpu.tdm_base<f16> -> !amdgpu.tdm_descriptor
    return
  }
  func.func @make_gather_dma_descriptor(%arg0: !amdgpu.tdm_gather_base<f16, i32>, %arg1: vector<4xi32>, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: index, %arg7: vector<16xi1>, %arg8: i1, %arg9: i32, %arg10: i32, %arg11: i32, %arg12: memref<8x16xf16, 3>) {
    %0 = amdgpu.make_gather_dma_descriptor %arg0[%arg1] globalSize [%arg2, 64] globalStride [16, 1] sharedSize [16, 1] padShared(%arg9 every %arg10) workgroupMask %arg7 earlyTimeout %arg8 atomicBarrier(%arg12[%arg3, %arg4] : memref<8x16xf16, 3>) iterate %arg5, %arg11, %arg6 : !amdgpu.tdm_gather_base<f16, i32>, vector<4xi32> -> !amdgpu.tdm_descriptor
    %1 = amdgpu.make_gather_dma_descriptor %arg0[%arg1] globalSize [%arg2, 64] globalStride [16, 1] sharedSize [16, 1] : !amdgpu.tdm_gather_base<f16, i32>, vector<4xi32> -> !amdgpu.tdm_descriptor
    return
  }
  func.func @tensor_load_to_lds(%arg0: !amdgpu.tdm_descriptor) {
    amdgpu.tensor_load_to_lds %arg0 : !amdgpu.tdm_descriptor
    amdgpu.tensor_store_from_lds %arg0 : !amdgpu.tdm_descriptor
    return
  }
}

