// RUN: opt

module {
  llvm.func @math(%arg0: vector<4xi32>, %arg1: f32, %arg2: i32) {
    %0 = "llvm.intr.abs"(%arg0) <{is_int_min_poison = true}> : (vector<4xi32>) -> vector<4xi32>
    %1 = llvm.intr.acos(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %2 = llvm.intr.asin(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %3 = llvm.intr.atan(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %4 = llvm.intr.ceil(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %5 = llvm.intr.cos(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %6 = llvm.intr.cosh(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %7 = llvm.intr.exp(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %8 = llvm.intr.exp10(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %9 = llvm.intr.exp2(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %10 = llvm.intr.fabs(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %11 = llvm.intr.floor(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %12 = llvm.intr.log(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %13 = llvm.intr.log10(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %14 = llvm.intr.log2(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %15 = llvm.intr.nearbyint(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %16 = llvm.intr.rint(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %17 = llvm.intr.round(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %18 = llvm.intr.roundeven(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %19 = llvm.intr.sin(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %20 = llvm.intr.sinh(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %21 = llvm.intr.sqrt(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %22 = llvm.intr.tan(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %23 = llvm.intr.tanh(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %24 = llvm.intr.trunc(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> f32
    %25 = llvm.intr.atan2(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %26 = llvm.intr.copysign(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %27 = llvm.intr.maximum(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %28 = llvm.intr.maxnum(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %29 = llvm.intr.minimum(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %30 = llvm.intr.minnum(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %31 = llvm.intr.pow(%arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32) -> f32
    %32 = llvm.intr.bitreverse(%arg0) : (vector<4xi32>) -> vector<4xi32>
    %33 = llvm.intr.bswap(%arg0) : (vector<4xi32>) -> vector<4xi32>
    %34 = llvm.intr.ctpop(%arg0) : (vector<4xi32>) -> vector<4xi32>
    %35 = "llvm.intr.ctlz"(%arg0) <{is_zero_poison = true}> : (vector<4xi32>) -> vector<4xi32>
    %36 = "llvm.intr.cttz"(%arg0) <{is_zero_poison = true}> : (vector<4xi32>) -> vector<4xi32>
    %37 = llvm.intr.experimental.constrained.fpext %arg1 strict : f32 to f32
    %38 = llvm.intr.experimental.constrained.fptrunc %arg1 dynamic strict : f32 to f32
    %39 = llvm.intr.experimental.constrained.sitofp %arg1 dynamic strict : f32 to f32
    %40 = llvm.intr.experimental.constrained.uitofp %arg1 dynamic strict : f32 to f32
    %41 = llvm.intr.fma(%arg1, %arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32, f32) -> f32
    %42 = llvm.intr.fmuladd(%arg1, %arg1, %arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, f32, f32) -> f32
    %43 = llvm.intr.frexp(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> !llvm.struct<(f32, i32)>
    %44 = llvm.intr.fshl(%arg0, %arg0, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %45 = llvm.intr.fshr(%arg0, %arg0, %arg0) : (vector<4xi32>, vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %46 = "llvm.intr.is.fpclass"(%arg1) <{bit = 2 : i32}> : (f32) -> i1
    %47 = llvm.intr.ldexp(%arg1, %arg2) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, i32) -> f32
    %48 = llvm.intr.powi(%arg1, %arg2) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32, i32) -> f32
    %49 = llvm.intr.llrint(%arg1) : (f32) -> i64
    %50 = llvm.intr.lrint(%arg1) : (f32) -> i64
    %51 = llvm.intr.lround(%arg1) : (f32) -> i64
    %52 = llvm.intr.llround(%arg1) : (f32) -> i64
    %53 = llvm.intr.sadd.sat(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %54 = llvm.intr.smax(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %55 = llvm.intr.smin(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %56 = llvm.intr.sshl.sat(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %57 = llvm.intr.ssub.sat(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %58 = llvm.intr.uadd.sat(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %59 = llvm.intr.umax(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %60 = llvm.intr.umin(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %61 = llvm.intr.ushl.sat(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %62 = llvm.intr.usub.sat(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %63 = "llvm.intr.sadd.with.overflow"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
    %64 = "llvm.intr.smul.with.overflow"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
    %65 = "llvm.intr.ssub.with.overflow"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
    %66 = "llvm.intr.uadd.with.overflow"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
    %67 = "llvm.intr.umul.with.overflow"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
    %68 = "llvm.intr.usub.with.overflow"(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> !llvm.struct<(vector<4xi32>, vector<4xi1>)>
    %69 = llvm.intr.scmp(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %70 = llvm.intr.ucmp(%arg0, %arg0) : (vector<4xi32>, vector<4xi32>) -> vector<4xi32>
    %71 = llvm.intr.sincos(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (f32) -> !llvm.struct<(f32, f32)>
    llvm.return
  }
}
