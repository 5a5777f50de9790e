// RUN: opt

module {
  llvm.func @predicated(%arg0: !llvm.ptr, %arg1: i32, %arg2: vector<4xi1>, %arg3: vector<4xf32>, %arg4: vector<4xi32>, %arg5: vector<4x!llvm.ptr>, %arg6: f32) {
    %0 = "llvm.intr.experimental.vp.strided.load"(%arg0, %arg1, %arg2, %arg1) : (!llvm.ptr, i32, vector<4xi1>, i32) -> vector<4xf32>
    "llvm.intr.experimental.vp.strided.store"(%arg3, %arg0, %arg1, %arg2, %arg1) : (vector<4xf32>, !llvm.ptr, i32, vector<4xi1>, i32) -> ()
    %1 = "llvm.intr.vp.add"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %2 = "llvm.intr.vp.and"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %3 = "llvm.intr.vp.ashr"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %4 = "llvm.intr.vp.lshr"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %5 = "llvm.intr.vp.mul"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %6 = "llvm.intr.vp.or"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %7 = "llvm.intr.vp.sdiv"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %8 = "llvm.intr.vp.shl"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %9 = "llvm.intr.vp.smax"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %10 = "llvm.intr.vp.smin"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %11 = "llvm.intr.vp.srem"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %12 = "llvm.intr.vp.sub"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %13 = "llvm.intr.vp.udiv"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %14 = "llvm.intr.vp.umax"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %15 = "llvm.intr.vp.umin"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %16 = "llvm.intr.vp.urem"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %17 = "llvm.intr.vp.xor"(%arg4, %arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %18 = "llvm.intr.vp.fadd"(%arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %19 = "llvm.intr.vp.fdiv"(%arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %20 = "llvm.intr.vp.fmul"(%arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %21 = "llvm.intr.vp.frem"(%arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %22 = "llvm.intr.vp.fsub"(%arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %23 = "llvm.intr.vp.fma"(%arg3, %arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %24 = "llvm.intr.vp.fmuladd"(%arg3, %arg3, %arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xf32>, vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %25 = "llvm.intr.vp.fneg"(%arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %26 = "llvm.intr.vp.fpext"(%arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %27 = "llvm.intr.vp.fptosi"(%arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %28 = "llvm.intr.vp.fptoui"(%arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %29 = "llvm.intr.vp.fptrunc"(%arg3, %arg2, %arg1) : (vector<4xf32>, vector<4xi1>, i32) -> vector<4xf32>
    %30 = "llvm.intr.vp.inttoptr"(%arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %31 = "llvm.intr.vp.sext"(%arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %32 = "llvm.intr.vp.sitofp"(%arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %33 = "llvm.intr.vp.trunc"(%arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %34 = "llvm.intr.vp.uitofp"(%arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %35 = "llvm.intr.vp.zext"(%arg4, %arg2, %arg1) : (vector<4xi32>, vector<4xi1>, i32) -> vector<4xi32>
    %36 = "llvm.intr.vp.load"(%arg0, %arg2, %arg1) : (!llvm.ptr, vector<4xi1>, i32) -> vector<4xf32>
    %37 = "llvm.intr.vp.merge"(%arg2, %arg3, %arg3, %arg1) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %38 = "llvm.intr.vp.select"(%arg2, %arg3, %arg3, %arg1) : (vector<4xi1>, vector<4xf32>, vector<4xf32>, i32) -> vector<4xf32>
    %39 = "llvm.intr.vp.ptrtoint"(%arg5, %arg2, %arg1) : (vector<4x!llvm.ptr>, vector<4xi1>, i32) -> vector<4x!llvm.ptr>
    %40 = "llvm.intr.vp.reduce.add"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %41 = "llvm.intr.vp.reduce.and"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %42 = "llvm.intr.vp.reduce.mul"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %43 = "llvm.intr.vp.reduce.or"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %44 = "llvm.intr.vp.reduce.smax"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %45 = "llvm.intr.vp.reduce.smin"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %46 = "llvm.intr.vp.reduce.umax"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %47 = "llvm.intr.vp.reduce.umin"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %48 = "llvm.intr.vp.reduce.xor"(%arg1, %arg4, %arg2, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %49 = "llvm.intr.vp.reduce.fadd"(%arg6, %arg3, %arg2, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %50 = "llvm.intr.vp.reduce.fmax"(%arg6, %arg3, %arg2, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %51 = "llvm.intr.vp.reduce.fmin"(%arg6, %arg3, %arg2, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    %52 = "llvm.intr.vp.reduce.fmul"(%arg6, %arg3, %arg2, %arg1) : (f32, vector<4xf32>, vector<4xi1>, i32) -> f32
    "llvm.intr.vp.store"(%arg3, %arg0, %arg2, %arg1) : (vector<4xf32>, !llvm.ptr, vector<4xi1>, i32) -> ()
    llvm.return
  }
}
