// RUN: opt

#tbaa_root = #llvm.tbaa_root<id = "c">
#tbaa_root1 = #llvm.tbaa_root
#tbaa_type_desc = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root, 0>}>
#tbaa_type_desc1 = #llvm.tbaa_type_desc<id = "int", members = {<#tbaa_root1, 0>}>
#tbaa_tag = #llvm.tbaa_tag<base_type = #tbaa_type_desc, access_type = #tbaa_type_desc1, offset = 0, constant = true>
module {
  llvm.func @arithmetic(%arg0: i32, %arg1: vector<4xi32>, %arg2: f32, %arg3: vector<4xf32>, %arg4: vector<4x!llvm.ptr>, %arg5: i1, %arg6: !llvm.ptr, %arg7: f64, %arg8: i64) {
    %0 = llvm.add %arg0, %arg0 overflow<nsw, nuw> : i32
    %1 = llvm.sub %arg0, %arg0 overflow<nsw, nuw> : i32
    %2 = llvm.mul %arg0, %arg0 overflow<nsw, nuw> : i32
    %3 = llvm.shl %arg0, %arg0 overflow<nsw, nuw> : i32
    %4 = llvm.and %arg1, %arg1 : vector<4xi32>
    %5 = llvm.xor %arg1, %arg1 : vector<4xi32>
    %6 = llvm.srem %arg1, %arg1 : vector<4xi32>
    %7 = llvm.urem %arg1, %arg1 : vector<4xi32>
    %8 = llvm.sdiv exact %arg0, %arg0 : i32
    %9 = llvm.udiv exact %arg0, %arg0 : i32
    %10 = llvm.ashr exact %arg0, %arg0 : i32
    %11 = llvm.lshr exact %arg0, %arg0 : i32
    %12 = llvm.fadd %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %13 = llvm.fsub %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %14 = llvm.fmul %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %15 = llvm.fdiv %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %16 = llvm.frem %arg2, %arg2 {fastmathFlags = #llvm.fastmath<fast>} : f32
    %17 = llvm.or disjoint %arg0, %arg0 : i32
    %18 = llvm.fneg %arg3 : vector<4xf32>
    %19 = llvm.icmp "ult" %arg4, %arg4 : vector<4x!llvm.ptr>
    %20 = llvm.fcmp "_true" %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nnan>} : f32
    %21 = llvm.select %arg5, %arg2, %arg2 {fastmathFlags = #llvm.fastmath<nsz>} : i1, f32
    %22 = llvm.addrspacecast %arg6 : !llvm.ptr to !llvm.ptr<1>
    %23 = llvm.bitcast %arg2 : f32 to i32
    %24 = llvm.fpext %arg2 : f32 to f64
    %25 = llvm.fptrunc %arg7 : f64 to f32
    %26 = llvm.fptosi %arg2 : f32 to i32
    %27 = llvm.fptoui %arg2 : f32 to i32
    %28 = llvm.sitofp %arg0 : i32 to f32
    %29 = llvm.uitofp nneg %arg0 : i32 to f32
    %30 = llvm.inttoptr %arg8 dereferenceable<bytes = 4, mayBeNull = true> : i64 to !llvm.ptr
    %31 = llvm.ptrtoint %arg6 : !llvm.ptr to i64
    %32 = llvm.sext %arg0 : i32 to i64
    %33 = llvm.zext nneg %arg0 : i32 to i64
    %34 = llvm.trunc %arg0 overflow<nuw> : i32 to i8
    llvm.return
  }
  llvm.func @values(%arg0: i32, %arg1: vector<4xf32>, %arg2: f32, %arg3: i64, %arg4: !llvm.struct<(i32, array<2 x f32>)>) {
    %0 = llvm.mlir.constant(1 : index) : i64
    %1 = llvm.mlir.constant(1.500000e+00 : f8E5M2) : i8
    %2 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
    %3 = llvm.mlir.constant(dense<1.000000e+00> : tensor<2x4xf32>) : !llvm.array<2 x vector<4xf32>>
    %4 = llvm.mlir.constant([[1 : i32], #llvm.zero, #llvm.undef]) : !llvm.array<3 x struct<(i32)>>
    %5 = llvm.mlir.constant([1 : i32, 2.000000e+00]) : !llvm.struct<(i32, f64)>
    %6 = llvm.mlir.none : !llvm.token
    %7 = llvm.mlir.poison : !llvm.struct<(i32, array<2 x f32>)>
    %8 = llvm.mlir.undef : vector<[4]xf32>
    %9 = llvm.mlir.zero : !llvm.target<"spirv.Image", f32, 1>
    %10 = llvm.freeze %arg0 : i32
    %11 = llvm.extractelement %arg1[%arg0 : i32] : vector<4xf32>
    %12 = llvm.insertelement %arg2, %arg1[%arg3 : i64] : vector<4xf32>
    %13 = llvm.shufflevector %arg1, %arg1 [0, -1, 7] : vector<4xf32> 
    %14 = llvm.extractvalue %arg4[1, 0] : !llvm.struct<(i32, array<2 x f32>)> 
    %15 = llvm.insertvalue %arg0, %arg4[0] : !llvm.struct<(i32, array<2 x f32>)> 
    llvm.return
  }
  llvm.func @memory(%arg0: i32, %arg1: !llvm.ptr) {
    %0 = llvm.alloca inalloca %arg0 x !llvm.struct<(i32, array<2 x f32>)> {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %1 = llvm.getelementptr inbounds|nuw %arg1[-1, 1, %arg0] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i32, array<2 x f32>)>
    %2 = llvm.load volatile %arg1 atomic syncscope("agent") acquire invariant invariant_group dereferenceable<bytes = 8> {alignment = 8 : i64, nontemporal} : !llvm.ptr -> !llvm.ptr
    llvm.store volatile %arg0, %arg1 atomic release invariant_group {alignment = 4 : i64, tbaa = [#tbaa_tag]} : i32, !llvm.ptr
    %3 = llvm.atomicrmw volatile _xor %arg1, %arg0 syncscope("agent") monotonic {alignment = 4 : i64} : !llvm.ptr, i32
    %4 = llvm.cmpxchg weak volatile %arg1, %arg0, %arg0 syncscope("agent") acq_rel monotonic : !llvm.ptr, i32
    llvm.fence syncscope("agent") seq_cst
    %5 = llvm.va_arg %arg1 : (!llvm.ptr) -> i32
    llvm.return
  }
}
