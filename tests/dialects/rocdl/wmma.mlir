// RUN: opt
module {
  func.func @wmma_f32_16x16x16_f16(%arg0: f16, %arg1: f16, %arg2: f16, %arg3: f32, %arg4: f32, %arg5: f32, %arg6: i32, %arg7: i32, %arg8: i32, %arg9: i32, %arg10: bf16, %arg11: bf16, %arg12: bf16, %arg13: i64, %arg14: i64) {
    %0 = rocdl.wmma.f32.16x16x16.f16 %arg0, %arg1, %arg3 : (f16, f16, f32) -> f32
    %1 = rocdl.wmma.f32.16x16x16.bf16 %arg6, %arg7, %arg3 : (i32, i32, f32) -> f32
    %2 = rocdl.wmma.f16.16x16x16.f16 %arg0, %arg1, %arg2 {opsel = true} : (f16, f16, f16) -> f16
    %3 = rocdl.wmma.bf16.16x16x16.bf16 %arg6, %arg7, %arg8 {opsel = true} : (i32, i32, i32) -> i32
    %4 = rocdl.wmma.i32.16x16x16.iu8 %arg6, %arg7, %arg8 {clamp = true, signA = true, signB = true} : (i32, i32, i32) -> i32
    %5 = rocdl.wmma.i32.16x16x16.iu4 %arg6, %arg7, %arg8 {clamp = true, signA = true, signB = true} : (i32, i32, i32) -> i32
    %6 = rocdl.wmma.f32.16x16x16.fp8_fp8 %arg6, %arg7, %arg3 : (i32, i32, f32) -> f32
    %7 = rocdl.wmma.f32.16x16x16.fp8_bf8 %arg6, %arg7, %arg3 : (i32, i32, f32) -> f32
    %8 = rocdl.wmma.f32.16x16x16.bf8_bf8 %arg6, %arg7, %arg3 : (i32, i32, f32) -> f32
    %9 = rocdl.wmma.f32.16x16x16.bf8_fp8 %arg6, %arg7, %arg3 : (i32, i32, f32) -> f32
    %10 = rocdl.wmma.i32.16x16x32.iu4 %arg6, %arg7, %arg8 {clamp = true, signA = true, signB = true} : (i32, i32, i32) -> i32
    %11 = rocdl.wmma.f32.16x16x4.f32 %arg3, %arg4, %arg5 {modC = 1 : i16, reuseA = true, reuseB = true, signA = true, signB = true} : (f32, f32, f32) -> f32
    %12 = rocdl.wmma.f32.16x16x32.bf16 %arg10, %arg11, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true, signA = true, signB = true} : (bf16, bf16, f32) -> f32
    %13 = rocdl.wmma.f32.16x16x32.f16 %arg0, %arg1, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true, signA = true, signB = true} : (f16, f16, f32) -> f32
    %14 = rocdl.wmma.f16.16x16x32.f16 %arg0, %arg1, %arg2 {modC = 1 : i16, reuseA = true, reuseB = true, signA = true, signB = true} : (f16, f16, f16) -> f16
    %15 = rocdl.wmma.bf16.16x16x32.bf16 %arg10, %arg11, %arg12 {modC = 1 : i16, reuseA = true, reuseB = true, signA = true, signB = true} : (bf16, bf16, bf16) -> bf16
    %16 = rocdl.wmma.bf16f32.16x16x32.bf16 %arg10, %arg11, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true, signA = true, signB = true} : (bf16, bf16, f32) -> bf16
    %17 = rocdl.wmma.f32.16x16x64.fp8_fp8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %18 = rocdl.wmma.f32.16x16x64.fp8_bf8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %19 = rocdl.wmma.f32.16x16x64.bf8_fp8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %20 = rocdl.wmma.f32.16x16x64.bf8_bf8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %21 = rocdl.wmma.f16.16x16x64.fp8_fp8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %22 = rocdl.wmma.f16.16x16x64.fp8_bf8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %23 = rocdl.wmma.f16.16x16x64.bf8_fp8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %24 = rocdl.wmma.f16.16x16x64.bf8_bf8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %25 = rocdl.wmma.f32.16x16x128.fp8_fp8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %26 = rocdl.wmma.f32.16x16x128.fp8_bf8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %27 = rocdl.wmma.f32.16x16x128.bf8_fp8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %28 = rocdl.wmma.f32.16x16x128.bf8_bf8 %arg6, %arg7, %arg3 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f32) -> f32
    %29 = rocdl.wmma.f16.16x16x128.fp8_fp8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %30 = rocdl.wmma.f16.16x16x128.fp8_bf8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %31 = rocdl.wmma.f16.16x16x128.bf8_fp8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %32 = rocdl.wmma.f16.16x16x128.bf8_bf8 %arg6, %arg7, %arg0 {modC = 1 : i16, reuseA = true, reuseB = true} : (i32, i32, f16) -> f16
    %33 = rocdl.wmma.i32.16x16x64.iu8 %arg6, %arg7, %arg8 {clamp = true, reuseA = true, reuseB = true, signA = true, signB = true} : (i32, i32, i32) -> i32
    %34 = rocdl.wmma.scale.f32.16x16x128.f8f6f4 %arg6, %arg7, %arg3, %arg8, %arg9 {fmtA = 1 : i32, fmtB = 1 : i32, fmtScaleA = 1 : i32, fmtScaleB = 1 : i32, modC = 1 : i16, reuseA = true, reuseB = true, scaleAType = 1 : i32, scaleBType = 1 : i32} : (i32, i32, f32, i32, i32) -> f32
    %35 = rocdl.wmma.scale16.f32.16x16x128.f8f6f4 %arg6, %arg7, %arg3, %arg13, %arg14 {fmtA = 1 : i32, fmtB = 1 : i32, fmtScaleA = 1 : i32, fmtScaleB = 1 : i32, modC = 1 : i16, reuseA = true, reuseB = true, scaleAType = 1 : i32, scaleBType = 1 : i32} : (i32, i32, f32, i64, i64) -> f32
    %36 = rocdl.wmma.scale.f32.32x16x128.f4 %arg6, %arg7, %arg3, %arg8, %arg9 {fmtScaleA = 1 : i32, fmtScaleB = 1 : i32, modC = 1 : i16, reuseA = true, reuseB = true, scaleAType = 1 : i32, scaleBType = 1 : i32} : (i32, i32, f32, i32, i32) -> f32
    %37 = rocdl.wmma.scale16.f32.32x16x128.f4 %arg6, %arg7, %arg3, %arg13, %arg14 {fmtScaleA = 1 : i32, fmtScaleB = 1 : i32, modC = 1 : i16, reuseA = true, reuseB = true, scaleAType = 1 : i32, scaleBType = 1 : i32} : (i32, i32, f32, i64, i64) -> f32
    return
  }
}

