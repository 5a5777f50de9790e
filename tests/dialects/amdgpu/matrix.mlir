// RUN: opt
module {
  func.func @mfma(%arg0: vector<4xf16>, %arg1: vector<4xf16>, %arg2: vector<4xf32>, %arg3: f64, %arg4: f64, %arg5: f64, %arg6: i32, %arg7: i32, %arg8: vector<16xi32>, %arg9: vector<8xf8E5M2>, %arg10: vector<8xf8E4M3FN>) {
    %0 = amdgpu.mfma 16x16x16 %arg0 * %arg1 + %arg2 {abid = 1 : i32, cbsz = 1 : i32, reducePrecision} blgp =  bcast_first_32 : vector<4xf16>, vector<4xf16>, vector<4xf32>
    %1 = amdgpu.mfma 4x4x4 %arg3 * %arg4 + %arg5 {blocks = 4 : i32, negateA, negateB, negateC} blgp =  none : f64, f64, f64
    %2 = amdgpu.mfma 32x32x8 %arg6 * %arg7 + %arg8 blgp =  none : i32, i32, vector<16xi32>
    %3 = amdgpu.mfma 16x16x32 %arg9 * %arg10 + %arg2 blgp =  none : vector<8xf8E5M2>, vector<8xf8E4M3FN>, vector<4xf32>
    return
  }
  func.func @sparse_mfma(%arg0: vector<4xf16>, %arg1: vector<8xf16>, %arg2: vector<4xf32>, %arg3: vector<4xi8>, %arg4: vector<8xi8>, %arg5: vector<16xi8>, %arg6: vector<4xi32>, %arg7: vector<2xi16>) {
    %0 = amdgpu.sparse_mfma 16x16x32 %arg0 * %arg1 + %arg2 sparse(%arg3 : vector<4xi8>) {abid = 3 : i32} : vector<4xf16>, vector<8xf16>, vector<4xf32>
    %1 = amdgpu.sparse_mfma 16x16x64 %arg4 * %arg5 + %arg6 sparse(%arg7 : vector<2xi16>) {cbsz = 1 : i32} : vector<8xi8>, vector<16xi8>, vector<4xi32>
    return
  }
  func.func @scaled_mfma(%arg0: vector<32xf8E5M2>, %arg1: vector<32xf8E5M2>, %arg2: vector<4xf32>, %arg3: f8E8M0FNU, %arg4: f8E8M0FNU, %arg5: vector<8xf16>, %arg6: vector<8xf16>, %arg7: vector<8xf16>, %arg8: vector<8xi8>, %arg9: vector<8xi8>, %arg10: vector<8xi32>) {
    %0 = amdgpu.scaled_mfma 16x16x64 (%arg3[1] * %arg0) * (%arg4[1] * %arg1) + %arg2 : f8E8M0FNU, vector<32xf8E5M2>, f8E8M0FNU, vector<32xf8E5M2>, vector<4xf32>
    %1 = amdgpu.wmma 16x16x16 %arg5 * %arg6 + %arg7 {subwordOffset = 1 : i32} : vector<8xf16>, vector<8xf16>, vector<8xf16>
    %2 = amdgpu.wmma 16x16x16 %arg8 * %arg9 + %arg10 {clamp, unsignedA, unsignedB} : vector<8xi8>, vector<8xi8>, vector<8xi32>
    return
  }
  func.func @scaled_wmma(%arg0: vector<64xf8E5M2>, %arg1: vector<64xf8E5M2>, %arg2: vector<8xf32>, %arg3: vector<4xf8E8M0FNU>, %arg4: vector<4xf8E8M0FNU>, %arg5: vector<64xf4E2M1FN>, %arg6: vector<64xf4E2M1FN>, %arg7: vector<128xf4E2M1FN>, %arg8: vector<16xf32>) {
    %0 = amdgpu.scaled_wmma 16x16x128 (%arg3 * %arg0) * (%arg4 * %arg1) + %arg2 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<4xf8E8M0FNU>, vector<64xf8E5M2>, vector<8xf32>
    %1 = amdgpu.scaled_wmma 16x16x128 (%arg3 * %arg5) * (%arg4 * %arg6) + %arg2 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<8xf32>
    %2 = amdgpu.scaled_wmma 32x16x128 (%arg3 * %arg7) * (%arg4 * %arg5) + %arg8 {a_first_scale_lane = 0 : i32, b_first_scale_lane = 0 : i32} : vector<4xf8E8M0FNU>, vector<128xf4E2M1FN>, vector<4xf8E8M0FNU>, vector<64xf4E2M1FN>, vector<16xf32>
    return
  }
}

