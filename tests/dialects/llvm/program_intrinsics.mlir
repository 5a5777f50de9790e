// RUN: opt

#di_file = #llvm.di_file<"a.c" in "/src">
#di_label = #llvm.di_label<scope = #di_file>
#di_local_variable = #llvm.di_local_variable<scope = #di_file, name = "x">
module {
  llvm.func @program(%arg0: i32, %arg1: !llvm.ptr, %arg2: i1, %arg3: i64, %arg4: !llvm.token, %arg5: f32) {
    %0 = "llvm.intr.annotation"(%arg0, %arg1, %arg1, %arg0) : (i32, !llvm.ptr, !llvm.ptr, i32) -> i32
    llvm.intr.assume %arg2 ["align"(%arg1, %arg3 : !llvm.ptr, i64), "cold"()] : i1 {note}
    %1 = llvm.intr.coro.align : i64
    %2 = llvm.intr.coro.size : i64
    %3 = llvm.intr.coro.begin %arg4, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.token
    %4 = llvm.intr.coro.end %arg1, %arg2, %arg4 : (!llvm.ptr, i1, !llvm.token) -> !llvm.ptr
    %5 = llvm.intr.coro.free %arg4, %arg1 : (!llvm.token, !llvm.ptr) -> !llvm.token
    %6 = llvm.intr.coro.id %arg0, %arg1, %arg1, %arg1 : (i32, !llvm.ptr, !llvm.ptr, !llvm.ptr) -> !llvm.token
    %7 = llvm.intr.coro.promise %arg1, %arg0, %arg2 : (!llvm.ptr, i32, i1) -> !llvm.ptr
    llvm.intr.coro.resume %arg1 : !llvm.ptr
    %8 = llvm.intr.coro.save %arg1 : (!llvm.ptr) -> !llvm.token
    %9 = llvm.intr.coro.suspend %arg4, %arg2 : i8
    llvm.intr.dbg.declare #di_local_variable #llvm.di_expression<[DW_OP_deref]> = %arg1 : !llvm.ptr
    llvm.intr.dbg.label #di_label
    llvm.intr.dbg.value #di_local_variable #llvm.di_expression<[DW_OP_deref]> = %arg5 : f32
    llvm.intr.debugtrap
    llvm.intr.trap
    %10 = llvm.intr.eh.typeid.for %arg1 : (!llvm.ptr) -> i64
    %11 = llvm.intr.expect %arg0, %arg0 : i32
    %12 = llvm.intr.expect.with.probability %arg0, %arg0, 5.000000e-01 : i32
    %13 = "llvm.intr.is.constant"(%arg5) : (f32) -> i1
    %14 = "llvm.intr.ptr.annotation"(%arg1, %arg1, %arg1, %arg0, %arg1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> !llvm.ptr
    %15 = llvm.intr.ssa.copy %arg5 : f32
    llvm.intr.ubsantrap <{failureKind = 3 : i8}>
    "llvm.intr.var.annotation"(%arg1, %arg1, %arg1, %arg0, %arg1) : (!llvm.ptr, !llvm.ptr, !llvm.ptr, i32, !llvm.ptr) -> ()
    llvm.return
  }
}
