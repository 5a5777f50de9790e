// RUN: opt
module {
  func.func @convert_float_to_tf32(%arg0: f32, %arg1: f32, %arg2: vector<2xf16>, %arg3: vector<2xbf16>, %arg4: vector<2xi8>, %arg5: i8, %arg6: i32, %arg7: vector<4xf32>) {
    %0 = nvvm.convert.float.to.tf32 %arg0 {relu = true, rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<satfinite>}
    %1 = nvvm.convert.float.to.tf32 %arg0 {rnd = #nvvm.fp_rnd_mode<rna>}
    %2 = nvvm.convert.f32x2.to.f4x2 %arg0, %arg1 {relu = true} : i8(f4E2M1FN)
    %3 = nvvm.convert.f32x2.to.f4x2 %arg0, %arg1 : i8(f4E2M1FN)
    %4 = nvvm.convert.f32x2.to.f6x2 %arg0, %arg1 {relu = true} : vector<2xi8>(f6E3M2FN)
    %5 = nvvm.convert.f32x2.to.f6x2 %arg0, %arg1 : vector<2xi8>(f6E3M2FN)
    %6 = nvvm.convert.f32x2.to.f8x2 %arg0, %arg1 {relu = true, rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>} : vector<2xi8>(f8E4M3FN)
    %7 = nvvm.convert.f32x2.to.f8x2 %arg0, %arg1 {rnd = #nvvm.fp_rnd_mode<rn>, sat = #nvvm.sat_mode<satfinite>} : vector<2xi8>(f8E5M2)
    %8 = nvvm.convert.f16x2.to.f8x2 %arg2 {relu = true} : vector<2xf16> -> vector<2xi8>(f8E4M3FN)
    %9 = nvvm.convert.f16x2.to.f8x2 %arg2 : vector<2xf16> -> i16(f8E5M2)
    %10 = nvvm.convert.bf16x2.to.f8x2 %arg3 {rnd = #nvvm.fp_rnd_mode<rp>} : vector<2xbf16> -> i16(f8E8M0FNU)
    %11 = nvvm.convert.bf16x2.to.f8x2 %arg3 {rnd = #nvvm.fp_rnd_mode<rz>, sat = #nvvm.sat_mode<satfinite>} : vector<2xbf16> -> i16(f8E8M0FNU)
    %12 = nvvm.convert.f8x2.to.f16x2 %arg4 {relu = true} : vector<2xi8>(f8E4M3FN) -> vector<2xf16>
    %13 = nvvm.convert.f8x2.to.f16x2 %arg4 : vector<2xi8>(f8E4M3FN) -> vector<2xf16>
    %14 = nvvm.convert.f8x2.to.bf16x2 %arg4 : vector<2xi8>(f8E8M0FNU) -> vector<2xbf16>
    %15 = nvvm.convert.f6x2.to.f16x2 %arg4 {relu = true} : vector<2xi8>(f6E2M3FN) -> vector<2xf16>
    %16 = nvvm.convert.f6x2.to.f16x2 %arg4 : vector<2xi8>(f6E3M2FN) -> vector<2xf16>
    %17 = nvvm.convert.f4x2.to.f16x2 %arg5 {relu = true} : i8(f4E2M1FN) -> vector<2xf16>
    %18 = nvvm.convert.f4x2.to.f16x2 %arg5 : i8(f4E2M1FN) -> vector<2xf16>
    %19 = nvvm.convert.f32x2.to.f16x2 %arg0, %arg1, %arg6 {relu = true, rnd = #nvvm.fp_rnd_mode<rs>, sat = #nvvm.sat_mode<satfinite>} : vector<2xf16>
    %20 = nvvm.convert.f32x2.to.f16x2 %arg0, %arg1 {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xf16>
    %21 = nvvm.convert.f32x2.to.bf16x2 %arg0, %arg1, %arg6 {relu = true, rnd = #nvvm.fp_rnd_mode<rs>, sat = #nvvm.sat_mode<satfinite>} : vector<2xbf16>
    %22 = nvvm.convert.f32x2.to.bf16x2 %arg0, %arg1 {rnd = #nvvm.fp_rnd_mode<rn>} : vector<2xbf16>
    %23 = nvvm.convert.f32x4.to.f8x4 %arg7, %arg6 {relu = true} : vector<4xf32> -> vector<4xi8>(f8E5M2)
    %24 = nvvm.convert.f32x4.to.f8x4 %arg7, %arg6 : vector<4xf32> -> vector<4xi8>(f8E5M2)
    %25 = nvvm.convert.f32x4.to.f6x4 %arg7, %arg6 {relu = true} : vector<4xf32> -> vector<4xi8>(f6E3M2FN)
    %26 = nvvm.convert.f32x4.to.f6x4 %arg7, %arg6 : vector<4xf32> -> vector<4xi8>(f6E3M2FN)
    %27 = nvvm.convert.f32x4.to.f4x4 %arg7, %arg6 {relu = true} : vector<4xf32> -> i16(f4E2M1FN)
    %28 = nvvm.convert.f32x4.to.f4x4 %arg7, %arg6 : vector<4xf32> -> i16(f4E2M1FN)
    return
  }
}

