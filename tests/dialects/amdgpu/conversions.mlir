// RUN: opt
module {
  func.func @ext_packed_fp8(%arg0: f8E5M2FNUZ, %arg1: vector<1xf8E5M2>, %arg2: f32, %arg3: f32, %arg4: vector<8xf4E2M1FN>, %arg5: vector<4xf8E8M0FNU>, %arg6: vector<8xf8E5M2>, %arg7: vector<4xf8E4M3FNUZ>, %arg8: vector<1xf32>, %arg9: vector<4xf8E5M2>) {
    %0 = amdgpu.ext_packed_fp8 %arg0[1] : f8E5M2FNUZ to f32
    %1 = amdgpu.scaled_ext_packed %arg1[1], %arg2 : vector<1xf8E5M2> to vector<2xf32>
    %2 = amdgpu.scaled_ext_packed_matrix %arg4 scale(%arg5) blockSize(16) firstScaleLane(0) firstScaleByte(0) : vector<8xf4E2M1FN>, vector<4xf8E8M0FNU> -> vector<8xf32>
    %3 = amdgpu.scaled_ext_packed_matrix %arg6 scale(%arg5) blockSize(16) firstScaleLane(0) firstScaleByte(0) : vector<8xf8E5M2>, vector<4xf8E8M0FNU> -> vector<8xf32>
    %4 = amdgpu.packed_trunc_2xfp8 %arg2, %arg3 into %arg7[word 1] : f32 to vector<4xf8E4M3FNUZ> into vector<4xf8E4M3FNUZ>
    %5 = amdgpu.packed_trunc_2xfp8 %arg2, undef into undef[word 1] : f32 to vector<4xf8E4M3FNUZ>
    %6 = amdgpu.packed_scaled_trunc %arg8 into %arg9[1], %arg2 : vector<1xf32> to vector<4xf8E5M2> into vector<4xf8E5M2>
    %7 = amdgpu.packed_scaled_trunc %arg8 into undef[1], %arg2 : vector<1xf32> to vector<4xf8E5M2>
    return
  }
  func.func @packed_stoch_round_fp8(%arg0: f32, %arg1: i32, %arg2: vector<4xf8E4M3FNUZ>) {
    %0 = amdgpu.packed_stoch_round_fp8 %arg0 + %arg1 into %arg2[1] : f32 to vector<4xf8E4M3FNUZ> into vector<4xf8E4M3FNUZ>
    %1 = amdgpu.packed_stoch_round_fp8 %arg0 + %arg1 into undef[1] : f32 to vector<4xf8E4M3FNUZ>
    return
  }
}

