// RUN: opt
module {
  func.func @cvt_scale_pk8_bf16_bf8(%arg0: vector<2xi32>, %arg1: i32, %arg2: i32, %arg3: vector<8xbf16>, %arg4: f32, %arg5: vector<8xf16>, %arg6: vector<8xf32>, %arg7: vector<3xi32>, %arg8: vector<16xbf16>, %arg9: vector<16xf16>, %arg10: vector<16xf32>) {
    %0 = rocdl.cvt.scale.pk8.bf16.bf8 %arg0, %arg1[1] : vector<8xbf16>
    %1 = rocdl.cvt.scale.pk8.bf16.fp4 %arg1, %arg2[1] : vector<8xbf16>
    %2 = rocdl.cvt.scale.pk8.bf16.fp8 %arg0, %arg1[1] : vector<8xbf16>
    %3 = rocdl.cvt.scale.pk8.f16.bf8 %arg0, %arg1[1] : vector<8xf16>
    %4 = rocdl.cvt.scale.pk8.f16.fp4 %arg1, %arg2[1] : vector<8xf16>
    %5 = rocdl.cvt.scale.pk8.f16.fp8 %arg0, %arg1[1] : vector<8xf16>
    %6 = rocdl.cvt.scale.pk8.f32.bf8 %arg0, %arg1[1] : vector<8xf32>
    %7 = rocdl.cvt.scale.pk8.f32.fp4 %arg1, %arg2[1] : vector<8xf32>
    %8 = rocdl.cvt.scale.pk8.f32.fp8 %arg0, %arg1[1] : vector<8xf32>
    %9 = rocdl.cvt.scalef32.pk8.bf8.bf16 %arg3, %arg4 : vector<2xi32>
    %10 = rocdl.cvt.scalef32.pk8.bf8.f16 %arg5, %arg4 : vector<2xi32>
    %11 = rocdl.cvt.scalef32.pk8.bf8.f32 %arg6, %arg4 : vector<2xi32>
    %12 = rocdl.cvt.scalef32.pk8.fp4.bf16 %arg3, %arg4 : i32
    %13 = rocdl.cvt.scalef32.pk8.fp4.f16 %arg5, %arg4 : i32
    %14 = rocdl.cvt.scalef32.pk8.fp4.f32 %arg6, %arg4 : i32
    %15 = rocdl.cvt.scalef32.pk8.fp8.bf16 %arg3, %arg4 : vector<2xi32>
    %16 = rocdl.cvt.scalef32.pk8.fp8.f16 %arg5, %arg4 : vector<2xi32>
    %17 = rocdl.cvt.scalef32.pk8.fp8.f32 %arg6, %arg4 : vector<2xi32>
    %18 = rocdl.cvt.scalef32.sr.pk8.bf8.bf16 %arg3, %arg1, %arg4 : vector<2xi32>
    %19 = rocdl.cvt.scalef32.sr.pk8.bf8.f16 %arg5, %arg1, %arg4 : vector<2xi32>
    %20 = rocdl.cvt.scalef32.sr.pk8.bf8.f32 %arg6, %arg1, %arg4 : vector<2xi32>
    %21 = rocdl.cvt.scalef32.sr.pk8.fp4.bf16 %arg3, %arg1, %arg4 : i32
    %22 = rocdl.cvt.scalef32.sr.pk8.fp4.f16 %arg5, %arg1, %arg4 : i32
    %23 = rocdl.cvt.scalef32.sr.pk8.fp4.f32 %arg6, %arg1, %arg4 : i32
    %24 = rocdl.cvt.scalef32.sr.pk8.fp8.bf16 %arg3, %arg1, %arg4 : vector<2xi32>
    %25 = rocdl.cvt.scalef32.sr.pk8.fp8.f16 %arg5, %arg1, %arg4 : vector<2xi32>
    %26 = rocdl.cvt.scalef32.sr.pk8.fp8.f32 %arg6, %arg1, %arg4 : vector<2xi32>
    %27 = rocdl.cvt.scale.pk16.bf16.bf6 %arg7, %arg1[1] : vector<16xbf16>
    %28 = rocdl.cvt.scale.pk16.bf16.fp6 %arg7, %arg1[1] : vector<16xbf16>
    %29 = rocdl.cvt.scale.pk16.f16.bf6 %arg7, %arg1[1] : vector<16xf16>
    %30 = rocdl.cvt.scale.pk16.f16.fp6 %arg7, %arg1[1] : vector<16xf16>
    %31 = rocdl.cvt.scale.pk16.f32.bf6 %arg7, %arg1[1] : vector<16xf32>
    %32 = rocdl.cvt.scale.pk16.f32.fp6 %arg7, %arg1[1] : vector<16xf32>
    %33 = rocdl.cvt.scalef32.pk16.bf6.bf16 %arg8, %arg4 : vector<3xi32>
    %34 = rocdl.cvt.scalef32.pk16.bf6.f16 %arg9, %arg4 : vector<3xi32>
    %35 = rocdl.cvt.scalef32.pk16.bf6.f32 %arg10, %arg4 : vector<3xi32>
    %36 = rocdl.cvt.scalef32.pk16.fp6.bf16 %arg8, %arg4 : vector<3xi32>
    %37 = rocdl.cvt.scalef32.pk16.fp6.f16 %arg9, %arg4 : vector<3xi32>
    %38 = rocdl.cvt.scalef32.pk16.fp6.f32 %arg10, %arg4 : vector<3xi32>
    %39 = rocdl.cvt.scalef32.sr.pk16.bf6.bf16 %arg8, %arg1, %arg4 : vector<3xi32>
    %40 = rocdl.cvt.scalef32.sr.pk16.bf6.f16 %arg9, %arg1, %arg4 : vector<3xi32>
    %41 = rocdl.cvt.scalef32.sr.pk16.bf6.f32 %arg10, %arg1, %arg4 : vector<3xi32>
    %42 = rocdl.cvt.scalef32.sr.pk16.fp6.bf16 %arg8, %arg1, %arg4 : vector<3xi32>
    %43 = rocdl.cvt.scalef32.sr.pk16.fp6.f16 %arg9, %arg1, %arg4 : vector<3xi32>
    %44 = rocdl.cvt.scalef32.sr.pk16.fp6.f32 %arg10, %arg1, %arg4 : vector<3xi32>
    return
  }
  func.func @cvt_scalef32_pk32_bf6_bf16(%arg0: vector<32xbf16>, %arg1: f32, %arg2: vector<32xf16>, %arg3: i32, %arg4: vector<32xf32>, %arg5: vector<6xi32>, %arg6: vector<16xf32>, %arg7: vector<16xf32>) {
    %0 = rocdl.cvt.scalef32.pk32.bf6.bf16 %arg0, %arg1 : vector<6xi32>
    %1 = rocdl.cvt.scalef32.pk32.bf6.f16 %arg2, %arg1 : vector<6xi32>
    %2 = rocdl.cvt.scalef32.pk32.fp6.bf16 %arg0, %arg1 : vector<6xi32>
    %3 = rocdl.cvt.scalef32.pk32.fp6.f16 %arg2, %arg1 : vector<6xi32>
    %4 = rocdl.cvt.scalef32.sr.pk32.bf6.bf16 %arg0, %arg3, %arg1 : vector<6xi32>
    %5 = rocdl.cvt.scalef32.sr.pk32.bf6.f16 %arg2, %arg3, %arg1 : vector<6xi32>
    %6 = rocdl.cvt.scalef32.sr.pk32.bf6.f32 %arg4, %arg3, %arg1 : vector<6xi32>
    %7 = rocdl.cvt.scalef32.sr.pk32.fp6.bf16 %arg0, %arg3, %arg1 : vector<6xi32>
    %8 = rocdl.cvt.scalef32.sr.pk32.fp6.f16 %arg2, %arg3, %arg1 : vector<6xi32>
    %9 = rocdl.cvt.scalef32.sr.pk32.fp6.f32 %arg4, %arg3, %arg1 : vector<6xi32>
    %10 = rocdl.cvt.scalef32.pk32.bf16.bf6 %arg5, %arg1 : vector<32xbf16>
    %11 = rocdl.cvt.scalef32.pk32.bf16.fp6 %arg5, %arg1 : vector<32xbf16>
    %12 = rocdl.cvt.scalef32.pk32.f16.bf6 %arg5, %arg1 : vector<32xf16>
    %13 = rocdl.cvt.scalef32.pk32.f16.fp6 %arg5, %arg1 : vector<32xf16>
    %14 = rocdl.cvt.scalef32.pk32.f32.bf6 %arg5, %arg1 : vector<32xf32>
    %15 = rocdl.cvt.scalef32.pk32.f32.fp6 %arg5, %arg1 : vector<32xf32>
    %16 = rocdl.cvt.scalef32.2xpk16.bf6.f32 %arg6, %arg7, %arg1 : vector<6xi32>
    %17 = rocdl.cvt.scalef32.2xpk16.fp6.f32 %arg6, %arg7, %arg1 : vector<6xi32>
    return
  }
}

