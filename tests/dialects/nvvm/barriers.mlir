// RUN: opt
module {
  func.func @barrier0(%arg0: i32, %arg1: i32, %arg2: !llvm.ptr) {
    nvvm.barrier0
    %0 = nvvm.barrier #nvvm.reduction<or> %arg0 -> i32
    nvvm.barrier id = %arg0
    nvvm.barrier
    nvvm.barrier id = %arg0 number_of_threads = %arg1
    nvvm.barrier.arrive id = %arg0 number_of_threads = %arg1
    nvvm.barrier.arrive number_of_threads = %arg0
    nvvm.cluster.arrive {aligned}
    nvvm.cluster.arrive
    nvvm.cluster.arrive.relaxed {aligned}
    nvvm.cluster.arrive.relaxed
    nvvm.cluster.wait {aligned}
    nvvm.cluster.wait
    nvvm.memory.barrier <cta>
    nvvm.fence.sc.cluster
    nvvm.fence.mbarrier.init
    nvvm.fence.sync_restrict {order = #nvvm.mem_order<release>}
    nvvm.fence.proxy {kind = #nvvm.proxy_kind<async.shared>, space = #nvvm.shared_space<cluster>}
    nvvm.fence.proxy {kind = #nvvm.proxy_kind<alias>}
    nvvm.fence.proxy.acquire <cta> %arg2, %arg0
    nvvm.fence.proxy.release <cta>
    nvvm.fence.proxy.sync_restrict {order = #nvvm.mem_order<acquire>}
    return
  }
}

