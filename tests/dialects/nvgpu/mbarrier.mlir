// RUN: opt
module {
  func.func @mbarrier_create(%arg0: !nvgpu.mbarrier.group<memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>, %arg1: index, %arg2: index, %arg3: i1, %arg4: !nvgpu.mbarrier.token) {
    %0 = nvgpu.mbarrier.create -> <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>
    %1 = nvgpu.mbarrier.get %arg0[%arg1] : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4> -> i32
    nvgpu.mbarrier.init %arg0[%arg2], %arg1, predicate = %arg3 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>
    nvgpu.mbarrier.init %arg0[%arg2], %arg1 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>
    %2 = nvgpu.mbarrier.test.wait %arg0[%arg1], %arg4 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>, !nvgpu.mbarrier.token
    %3 = nvgpu.mbarrier.arrive %arg0[%arg1] : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4> -> !nvgpu.mbarrier.token
    %4 = nvgpu.mbarrier.arrive.nocomplete %arg0[%arg1], %arg2 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4> -> !nvgpu.mbarrier.token
    nvgpu.mbarrier.arrive.expect_tx %arg0[%arg2], %arg1, predicate = %arg3 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>
    nvgpu.mbarrier.arrive.expect_tx %arg0[%arg2], %arg1 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>
    nvgpu.mbarrier.try_wait.parity %arg0[%arg2], %arg3, %arg1 : <memorySpace = #gpu.address_space<workgroup>, num_barriers = 4>
    return
  }
}

