// RUN: opt

module {
  llvm.func @vector(%arg0: i32, %arg1: vector<4xf32>, %arg2: !llvm.ptr, %arg3: vector<4xi1>, %arg4: vector<4x!llvm.ptr>, %arg5: vector<4xi32>, %arg6: f32) {
    %0 = llvm.intr.get.active.lane.mask %arg0, %arg0 : i32, i32 to vector<4xi1>
    "llvm.intr.masked.compressstore"(%arg1, %arg2, %arg3) : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    %1 = "llvm.intr.masked.expandload"(%arg2, %arg3, %arg1) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %2 = llvm.intr.masked.gather %arg4, %arg3, %arg1 {alignment = 2 : i32} : (vector<4x!llvm.ptr>, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    %3 = llvm.intr.masked.load %arg2, %arg3, %arg1 {alignment = 2 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    llvm.intr.masked.scatter %arg1, %arg4, %arg3 {alignment = 2 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    llvm.intr.masked.store %arg1, %arg2, %arg3 {alignment = 2 : i32} : vector<4xf32>, vector<4xi1> into !llvm.ptr
    %4 = llvm.intr.matrix.column.major.load %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = true, rows = 2 : i32} : vector<4xf32> from !llvm.ptr stride i32
    llvm.intr.matrix.column.major.store %arg1, %arg2, <stride = %arg0> {columns = 2 : i32, isVolatile = true, rows = 2 : i32} : vector<4xf32> to !llvm.ptr stride i32
    %5 = llvm.intr.matrix.multiply %arg1, %arg1 {lhs_columns = 2 : i32, lhs_rows = 2 : i32, rhs_columns = 2 : i32} : (vector<4xf32>, vector<4xf32>) -> vector<4xf32>
    %6 = llvm.intr.matrix.transpose %arg1 {columns = 2 : i32, rows = 2 : i32} : vector<4xf32> into vector<4xf32>
    %7 = llvm.intr.stepvector : vector<4xi32>
    %8 = "llvm.intr.vector.deinterleave2"(%arg1) : (vector<4xf32>) -> !llvm.struct<(vector<2xf32>, vector<2xf32>)>
    %9 = llvm.intr.vector.extract %arg1[0] : vector<4xf32> from vector<4xf32>
    %10 = llvm.intr.vector.insert %arg1, %arg1[0] : vector<4xf32> into vector<4xf32>
    %11 = "llvm.intr.vector.interleave2"(%arg1, %arg1) : (vector<4xf32>, vector<4xf32>) -> vector<8xf32>
    %12 = "llvm.intr.vector.reduce.add"(%arg5) : (vector<4xi32>) -> i32
    %13 = "llvm.intr.vector.reduce.and"(%arg5) : (vector<4xi32>) -> i32
    %14 = "llvm.intr.vector.reduce.mul"(%arg5) : (vector<4xi32>) -> i32
    %15 = "llvm.intr.vector.reduce.or"(%arg5) : (vector<4xi32>) -> i32
    %16 = "llvm.intr.vector.reduce.smax"(%arg5) : (vector<4xi32>) -> i32
    %17 = "llvm.intr.vector.reduce.smin"(%arg5) : (vector<4xi32>) -> i32
    %18 = "llvm.intr.vector.reduce.umax"(%arg5) : (vector<4xi32>) -> i32
    %19 = "llvm.intr.vector.reduce.umin"(%arg5) : (vector<4xi32>) -> i32
    %20 = "llvm.intr.vector.reduce.xor"(%arg5) : (vector<4xi32>) -> i32
    %21 = "llvm.intr.vector.reduce.fadd"(%arg6, %arg1) <{fastmathFlags = #llvm.fastmath<nnan, ninf>}> : (f32, vector<4xf32>) -> f32
    %22 = "llvm.intr.vector.reduce.fmul"(%arg6, %arg1) <{fastmathFlags = #llvm.fastmath<nnan, ninf>}> : (f32, vector<4xf32>) -> f32
    %23 = llvm.intr.vector.reduce.fmax(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (vector<4xf32>) -> f32
    %24 = llvm.intr.vector.reduce.fmaximum(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (vector<4xf32>) -> f32
    %25 = llvm.intr.vector.reduce.fmin(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (vector<4xf32>) -> f32
    %26 = llvm.intr.vector.reduce.fminimum(%arg1) {fastmathFlags = #llvm.fastmath<nnan, ninf>} : (vector<4xf32>) -> f32
    %27 = "llvm.intr.vscale"() : () -> i64
    llvm.return
  }
}
