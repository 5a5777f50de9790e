// RUN: opt
module {
  func.func @device_async_copy(%arg0: memref<8x16xf16, 3>, %arg1: index, %arg2: index, %arg3: index, %arg4: index, %arg5: index, %arg6: memref<8x16xf16>, %arg7: !nvgpu.device.async.token, %arg8: !nvgpu.device.async.token, %arg9: memref<*xf16>) {
    %0 = nvgpu.device_async_copy %arg6[%arg3, %arg4], %arg0[%arg1, %arg2], 8, %arg5 {bypassL1} : memref<8x16xf16> to memref<8x16xf16, 3>
    %1 = nvgpu.device_async_create_group %arg7, %arg8
    %2 = nvgpu.device_async_create_group 
    nvgpu.device_async_wait %arg7 {numGroups = 1 : i32}
    nvgpu.device_async_wait %arg7
    %3 = nvgpu.tma.create.descriptor %arg9 box[%arg1, %arg2] : memref<*xf16> -> <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
    %4 = nvgpu.tma.create.descriptor %arg9 box[] : memref<*xf16> -> <tensor = memref<8x4xf16, 3>, swizzle = none, l2promo = l2promo_64b, oob = nan, interleave = none>
    return
  }
  func.func @tma_fence_descriptor(%arg0: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, %arg1: i1) {
    nvgpu.tma.fence.descriptor %arg0 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
    nvgpu.tma.prefetch.descriptor %arg0, predicate = %arg1 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
    nvgpu.tma.prefetch.descriptor %arg0 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
    return
  }
  func.func @tma_async_load(%arg0: memref<64x64xf16, 3>, %arg1: !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>, %arg2: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, %arg3: index, %arg4: index, %arg5: index, %arg6: i16, %arg7: i1) {
    nvgpu.tma.async.load %arg2[%arg3, %arg4], %arg1[%arg5] to %arg0 multicast_mask = %arg6, predicate = %arg7 : <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4> -> memref<64x64xf16, 3>
    return
  }
  func.func @tma_async_store(%arg0: memref<64x64xf16, 3>, %arg1: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>, %arg2: index, %arg3: index, %arg4: i1) {
    nvgpu.tma.async.store %arg0 to %arg1[%arg2, %arg3], predicate = %arg4 : memref<64x64xf16, 3> -> <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>
    return
  }
}

