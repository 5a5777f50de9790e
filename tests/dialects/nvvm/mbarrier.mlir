// RUN: opt
module {
  func.func @mbarrier_init(%arg0: !llvm.ptr, %arg1: i32, %arg2: i32, %arg3: i1, %arg4: !llvm.ptr<7>, %arg5: !llvm.ptr<3>, %arg6: i64) {
    nvvm.mbarrier.init %arg0, %arg1, predicate = %arg3 : !llvm.ptr, i32, i1
    nvvm.mbarrier.init %arg0, %arg1 : !llvm.ptr, i32
    nvvm.mbarrier.inval %arg0 : !llvm.ptr
    nvvm.mbarrier.expect_tx %arg4, %arg1 {scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<7>, i32
    nvvm.mbarrier.expect_tx %arg5, %arg1 : !llvm.ptr<3>, i32
    nvvm.mbarrier.complete_tx %arg5, %arg1 {scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<3>, i32
    nvvm.mbarrier.complete_tx %arg5, %arg1 : !llvm.ptr<3>, i32
    %0 = nvvm.mbarrier.arrive %arg0, %arg1 {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr -> i64
    nvvm.mbarrier.arrive %arg0 : !llvm.ptr
    %1 = nvvm.mbarrier.arrive_drop %arg0, %arg1 {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr -> i64
    nvvm.mbarrier.arrive_drop %arg0 : !llvm.ptr
    %2 = nvvm.mbarrier.arrive.nocomplete %arg0, %arg1 : !llvm.ptr, i32 -> i64
    %3 = nvvm.mbarrier.arrive_drop.nocomplete %arg0, %arg1 : !llvm.ptr, i32 -> i64
    %4 = nvvm.mbarrier.arrive.expect_tx %arg5, %arg1 {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<3>, i32 -> i64
    nvvm.mbarrier.arrive.expect_tx %arg5, %arg1, predicate = %arg3 : !llvm.ptr<3>, i32, i1
    nvvm.mbarrier.arrive.expect_tx %arg0, %arg1 : !llvm.ptr, i32
    %5 = nvvm.mbarrier.arrive_drop.expect_tx %arg0, %arg1 {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr, i32 -> i64
    nvvm.mbarrier.arrive_drop.expect_tx %arg0, %arg1 : !llvm.ptr, i32
    %6 = nvvm.mbarrier.test.wait %arg0, %arg6 {relaxed = true} : !llvm.ptr, i64 -> i1
    %7 = nvvm.mbarrier.test.wait %arg5, %arg1 {scope = #nvvm.mem_scope<cluster>} : !llvm.ptr<3>, i32 -> i1
    %8 = nvvm.mbarrier.test.wait %arg0, %arg6 : !llvm.ptr, i64 -> i1
    %9 = nvvm.mbarrier.try_wait %arg0, %arg1, %arg2 {relaxed = true, scope = #nvvm.mem_scope<cluster>} : !llvm.ptr, i32, i32 -> i1
    %10 = nvvm.mbarrier.try_wait %arg0, %arg6 : !llvm.ptr, i64 -> i1
    nvvm.mbarrier.try_wait.parity %arg0, %arg1, %arg2 : !llvm.ptr, i32, i32
    return
  }
}

