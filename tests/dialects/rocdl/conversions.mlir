// RUN: opt
module {
  func.func @cvt_pkrtz(%arg0: f32, %arg1: f32, %arg2: f32, %arg3: i32, %arg4: i32, %arg5: vector<2xf16>, %arg6: vector<2xi16>, %arg7: vector<2xbf16>, %arg8: bf16, %arg9: f16, %arg10: vector<2xf32>) {
    %0 = rocdl.cvt.pkrtz %arg0, %arg1 : i32
    %1 = rocdl.cvt.f32.bf8 %arg3[1] : i32
    %2 = rocdl.cvt.f32.fp8 %arg3[1] : i32
    %3 = rocdl.cvt.pk.f32.fp8 %arg3[true] : i32
    %4 = rocdl.cvt.pk.f32.bf8 %arg3[true] : i32
    %5 = rocdl.cvt.pk.bf8.f32 %arg0, %arg1 -> %arg3[true] : i32
    %6 = rocdl.cvt.pk.fp8.f32 %arg0, %arg1 -> %arg3[true] : i32
    %7 = rocdl.cvt.sr.bf8.f32 %arg0, %arg3 -> %arg4[1] : i32
    %8 = rocdl.cvt.sr.fp8.f32 %arg0, %arg3 -> %arg4[1] : i32
    %9 = rocdl.cvt.scalef32.f16.bf8 %arg3[1], %arg0 -> %arg5[true] : vector<2xf16>
    %10 = rocdl.cvt.scalef32.f16.fp8 %arg3[1], %arg0 -> %arg5[true] : vector<2xf16>
    %11 = rocdl.cvt.scalef32.f32.bf8 %arg3[1], %arg0 : f32
    %12 = rocdl.cvt.scalef32.f32.fp8 %arg3[1], %arg0 : f32
    %13 = rocdl.cvt.scalef32.pk.bf8.f32 %arg0, %arg1, %arg2 -> %arg6[true] : vector<2xi16>
    %14 = rocdl.cvt.scalef32.pk.fp8.f32 %arg0, %arg1, %arg2 -> %arg6[true] : vector<2xi16>
    %15 = rocdl.cvt.scalef32.pk.bf8.bf16 %arg7, %arg0 -> %arg6[true] : vector<2xi16>
    %16 = rocdl.cvt.scalef32.pk.bf8.f16 %arg5, %arg0 -> %arg6[true] : vector<2xi16>
    %17 = rocdl.cvt.scalef32.pk.fp8.bf16 %arg7, %arg0 -> %arg6[true] : vector<2xi16>
    %18 = rocdl.cvt.scalef32.pk.fp8.f16 %arg5, %arg0 -> %arg6[true] : vector<2xi16>
    %19 = rocdl.cvt.scalef32.pk.bf16.bf8 %arg3[true], %arg0 : vector<2xbf16>
    %20 = rocdl.cvt.scalef32.pk.bf16.fp8 %arg3[true], %arg0 : vector<2xbf16>
    %21 = rocdl.cvt.scalef32.pk.f16.bf8 %arg3[true], %arg0 : vector<2xf16>
    %22 = rocdl.cvt.scalef32.pk.f16.fp8 %arg3[true], %arg0 : vector<2xf16>
    %23 = rocdl.cvt.scalef32.pk.f32.bf8 %arg3[true], %arg0 : vector<2xf32>
    %24 = rocdl.cvt.scalef32.pk.f32.fp8 %arg3[true], %arg0 : vector<2xf32>
    %25 = rocdl.cvt.scalef32.sr.bf8.bf16 %arg8, %arg4, %arg0 -> %arg3[1] : i32
    %26 = rocdl.cvt.scalef32.sr.bf8.f16 %arg9, %arg4, %arg0 -> %arg3[1] : i32
    %27 = rocdl.cvt.scalef32.sr.bf8.f32 %arg0, %arg4, %arg1 -> %arg3[1] : i32
    %28 = rocdl.cvt.scalef32.sr.fp8.bf16 %arg8, %arg4, %arg0 -> %arg3[1] : i32
    %29 = rocdl.cvt.scalef32.sr.fp8.f16 %arg9, %arg4, %arg0 -> %arg3[1] : i32
    %30 = rocdl.cvt.scalef32.sr.fp8.f32 %arg0, %arg4, %arg1 -> %arg3[1] : i32
    %31 = rocdl.cvt.scalef32.pk.fp4.bf16 %arg7, %arg0 -> %arg3[1] : i32
    %32 = rocdl.cvt.scalef32.pk.fp4.f16 %arg5, %arg0 -> %arg3[1] : i32
    %33 = rocdl.cvt.scalef32.sr.pk.fp4.bf16 %arg7, %arg4, %arg0 -> %arg3[1] : i32
    %34 = rocdl.cvt.scalef32.sr.pk.fp4.f16 %arg5, %arg4, %arg0 -> %arg3[1] : i32
    %35 = rocdl.cvt.scalef32.sr.pk.fp4.f32 %arg10, %arg4, %arg0 -> %arg3[1] : i32
    %36 = rocdl.cvt.scalef32.pk.bf16.fp4 %arg3[1], %arg0 : vector<2xbf16>
    %37 = rocdl.cvt.scalef32.pk.f16.fp4 %arg3[1], %arg0 : vector<2xf16>
    %38 = rocdl.cvt.scalef32.pk.f32.fp4 %arg3[1], %arg0 : vector<2xf32>
    %39 = rocdl.cvt.scalef32.pk.fp4.f32 %arg0, %arg1, %arg2 -> %arg3[1] : i32
    return
  }
}

