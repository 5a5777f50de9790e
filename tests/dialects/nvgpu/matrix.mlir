// RUN: opt
module {
  func.func @ldmatrix(%arg0: memref<8x16xf16, 3>, %arg1: index, %arg2: index, %arg3: vector<4x2xf16>, %arg4: vector<2x2xf16>, %arg5: vector<2x2xf16>, %arg6: vector<2x1xf32>, %arg7: vector<1x1xf32>, %arg8: vector<2x2xf32>) {
    %0 = nvgpu.ldmatrix %arg0[%arg1, %arg2] {numTiles = 4 : i32, transpose = true} : memref<8x16xf16, 3> -> vector<4x2xf16>
    %1 = nvgpu.mma.sync(%arg3, %arg4, %arg5) {mmaShape = [16, 8, 16]} : (vector<4x2xf16>, vector<2x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
    %2 = nvgpu.mma.sync(%arg6, %arg7, %arg8) {mmaShape = [16, 8, 4], tf32Enabled} : (vector<2x1xf32>, vector<1x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
    return
  }
  func.func @mma_sp_sync_tf32(%arg0: vector<4x1xf32>, %arg1: vector<2x2xf32>, %arg2: vector<2xi16>) {
    %0 = nvgpu.mma.sp.sync(%arg0, %arg0, %arg1) metadata(%arg2) {mmaShape = [16, 8, 16], tf32Enabled} : (vector<4x1xf32>, vector<4x1xf32>, vector<2x2xf32>) -> vector<2x2xf32>
    return
  }
  func.func @mma_sp_sync(%arg0: vector<4x2xf16>, %arg1: vector<4x2xf16>, %arg2: vector<2x2xf16>, %arg3: vector<2xi16>) {
    %0 = nvgpu.mma.sp.sync(%arg0, %arg1, %arg2) metadata(%arg3) {mmaShape = [16, 8, 32], sparsitySelector = 1 : i32} : (vector<4x2xf16>, vector<4x2xf16>, vector<2x2xf16>) -> vector<2x2xf16>
    return
  }
  func.func @warpgroup_generate_descriptor(%arg0: memref<8x16xf16, 3>, %arg1: !nvgpu.tensormap.descriptor<tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none>) {
    %0 = nvgpu.warpgroup.generate.descriptor %arg0, %arg1 : memref<8x16xf16, 3>, <tensor = memref<64x64xf16, 3>, swizzle = swizzle_128b, l2promo = l2promo_64b, oob = nan, interleave = none> -> <tensor = memref<64x64xf16, 3>>
    return
  }
  func.func @warpgroup_mma(%arg0: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>, %arg1: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xf16, 3>>, %arg2: !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>, %arg3: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xbf16, 3>>, %arg4: !nvgpu.warpgroup.descriptor<tensor = memref<64x64xbf16, 3>>, %arg5: !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf16>>) {
    %0 = nvgpu.warpgroup.mma %arg0, %arg1, %arg2 {transposeA, transposeB, waitGroup = 2 : i64} : <tensor = memref<64x64xf16, 3>>, <tensor = memref<64x64xf16, 3>>, <fragmented = vector<64x64xf32>> -> <fragmented = vector<64x64xf32>>
    %1 = nvgpu.warpgroup.mma %arg3, %arg4, %arg5 : <tensor = memref<64x64xbf16, 3>>, <tensor = memref<64x64xbf16, 3>>, <fragmented = vector<64x64xf16>> -> <fragmented = vector<64x64xf16>>
    %2 = nvgpu.warpgroup.mma %arg3, %arg4, %arg2 : <tensor = memref<64x64xbf16, 3>>, <tensor = memref<64x64xbf16, 3>>, <fragmented = vector<64x64xf32>> -> <fragmented = vector<64x64xf32>>
    return
  }
  func.func @warpgroup_mma_store(%arg0: !nvgpu.warpgroup.accumulator<fragmented = vector<64x64xf32>>, %arg1: memref<64x64xf32, 3>, %arg2: vector<8xf32>) {
    nvgpu.warpgroup.mma.store %arg0, %arg1 : <fragmented = vector<64x64xf32>> to memref<64x64xf32, 3>
    %0 = nvgpu.warpgroup.mma.init.accumulator -> <fragmented = vector<64x64xf32>>
    %1 = nvgpu.rcp %arg2{rounding =  approx, ftz} : vector<8xf32>
    return
  }
}

