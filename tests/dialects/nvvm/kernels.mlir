// RUN: opt
module {
  gpu.module @plain [#nvvm.target] {
    llvm.func @k(%arg0: !llvm.ptr {llvm.byval = i32, nvvm.grid_constant}) attributes {nvvm.blocksareclusters, nvvm.cluster_dim = array<i32: 2>, nvvm.kernel, nvvm.maxnreg = 64 : i32, nvvm.reqntid = array<i32: 32, 2>} {
      llvm.return
    }
  }
  gpu.module @full [#nvvm.target<O = 3, triple = "nvptx-nvidia-cuda", chip = "sm_90a", features = "+ptx80", flags = {fast}, link = ["libdevice.bc"]>] {
    llvm.func @f(%arg0: !llvm.ptr<3>, %arg1: !llvm.ptr, %arg2: i32, %arg3: i16, %arg4: !llvm.ptr<6>) {
      nvvm.wgmma.fence.aligned
      nvvm.cp.async.bulk.tensor.shared.cluster.global %arg0, %arg1, %arg0, box[%arg2] {isCTAOnly = true} : !llvm.ptr<3>, !llvm.ptr
      llvm.return
    }
  }
  gpu.module @unchecked [#nvvm.target<verifyTarget = false>] {
    llvm.func @f(%arg0: !llvm.ptr<6>, %arg1: !ptr.ptr<#nvvm.memory_space<shared>>) {
      nvvm.tcgen05.shift %arg0 {group = #nvvm.cta_group<cta_2>} : !llvm.ptr<6>
      llvm.return
    }
  }
}

