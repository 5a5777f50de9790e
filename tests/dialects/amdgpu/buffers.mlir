// RUN: opt
module {
  func.func @fat_raw_buffer_cast(%arg0: memref<8x16xf16>, %arg1: i64, %arg2: i14, %arg3: memref<8x16xf16, strided<[16, 1], offset: ?>>, %arg4: memref<?x16xf16, strided<[16, 1], offset: 4>>, %arg5: memref<64xf32>, %arg6: i32, %arg7: i32, %arg8: f32, %arg9: f32) {
    %0 = amdgpu.fat_raw_buffer_cast %arg0 validBytes(%arg1) cacheSwizzleStride(%arg2) boundsCheck(false) : memref<8x16xf16> to memref<8x16xf16, #amdgpu.address_space<fat_raw_buffer>>
    %1 = amdgpu.fat_raw_buffer_cast %arg3 resetOffset : memref<8x16xf16, strided<[16, 1], offset: ?>> to memref<8x16xf16, #amdgpu.address_space<fat_raw_buffer>>
    %2 = amdgpu.fat_raw_buffer_cast %arg4 resetOffset : memref<?x16xf16, strided<[16, 1], offset: 4>> to memref<?x16xf16, strided<[16, 1]>, #amdgpu.address_space<fat_raw_buffer>>
    %3 = amdgpu.raw_buffer_load {boundsCheck = false, indexOffset = 4 : i32} %arg5[%arg6] sgprOffset %arg7 : memref<64xf32>, i32 -> f32
    amdgpu.raw_buffer_store {boundsCheck = false, indexOffset = 4 : i32} %arg8 -> %arg5[%arg6] sgprOffset %arg7 : f32 -> memref<64xf32>, i32
    %4 = amdgpu.raw_buffer_atomic_cmpswap {boundsCheck = false, indexOffset = 4 : i32} %arg8, %arg9 -> %arg5[%arg6] sgprOffset %arg7 : f32 -> memref<64xf32>, i32
    amdgpu.raw_buffer_atomic_fadd {boundsCheck = false, indexOffset = 4 : i32} %arg8 -> %arg5[%arg6] sgprOffset %arg7 : f32 -> memref<64xf32>, i32
    amdgpu.raw_buffer_atomic_fmax {boundsCheck = false, indexOffset = 4 : i32} %arg8 -> %arg5[%arg6] sgprOffset %arg7 : f32 -> memref<64xf32>, i32
    return
  }
  func.func @raw_buffer_atomic_smax(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: memref<64xi32>) {
    amdgpu.raw_buffer_atomic_smax {boundsCheck = false, indexOffset = 4 : i32} %arg0 -> %arg3[%arg1] sgprOffset %arg2 : i32 -> memref<64xi32>, i32
    amdgpu.raw_buffer_atomic_umin {boundsCheck = false, indexOffset = 4 : i32} %arg0 -> %arg3[%arg1] sgprOffset %arg2 : i32 -> memref<64xi32>, i32
    return
  }
}

