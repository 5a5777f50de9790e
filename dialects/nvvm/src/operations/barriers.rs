//! Barriers and fences.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, verify};

operations! {
    group nvvm_barrier_operations;

    family {
        syntax: format("attr-dict"),
    } for {
        /// Waits for all threads of the block, at barrier 0.
        op Barrier0 = "nvvm.barrier0";
        /// A sequentially consistent fence across the cluster.
        op FenceScCluster = "nvvm.fence.sc.cluster";
        /// Publishes to the cluster the barriers that the thread has initialized.
        op FenceMbarrierInit = "nvvm.fence.mbarrier.init";
    }

    /// Waits at one of the block's barriers, and may combine a condition over the threads.
    op Barrier = "nvvm.barrier" {
        operands { barrier_id?: I32, number_of_threads?: I32, reduction_predicate?: I32 }
        attributes { reduction_op as "reductionOp"?: BarrierReduction }
        results { res?: I32 }
        traits { OperandSegments }
        syntax: format(
            "(`id` `=` $barrier_id^)? (`number_of_threads` `=` $number_of_threads^)? (qualified($reduction_op)^ \
             $reduction_predicate)? (`->` type($res)^)? attr-dict"
        ),
        verify: verify::barrier,
    }

    /// Counts the thread as having reached a barrier, without waiting.
    op BarrierArrive = "nvvm.barrier.arrive" {
        operands { barrier_id?: I32, number_of_threads: I32 }
        syntax: format("(`id` `=` $barrier_id^)? `number_of_threads` `=` $number_of_threads attr-dict"),
    }

    family {
        flags { aligned }
        syntax: format("attr-dict"),
    } for {
        /// Reaches the cluster's barrier, and publishes earlier accesses.
        op ClusterArrive = "nvvm.cluster.arrive";
        /// Reaches the cluster's barrier, without ordering memory.
        op ClusterArriveRelaxed = "nvvm.cluster.arrive.relaxed" implements { RequiresChip::AtLeast(90) };
        /// Waits until the whole cluster has reached its barrier.
        op ClusterWait = "nvvm.cluster.wait" implements { RequiresChip::AtLeast(90) };
    }

    /// Orders the thread's accesses as the threads of a scope see them.
    op Membar = "nvvm.memory.barrier" {
        attributes { scope: MemoryScope }
        syntax: format("$scope attr-dict"),
    }

    /// An acquire or release fence that covers shared memory only.
    op FenceSyncRestrict = "nvvm.fence.sync_restrict" {
        attributes { order: MemoryOrder }
        syntax: format("attr-dict"),
        verify: verify::restricted_fence,
    }

    /// Orders ordinary accesses and those through another proxy, in both directions.
    op FenceProxy = "nvvm.fence.proxy" {
        attributes { kind: Proxy, space?: SharedSpace }
        syntax: format("attr-dict"),
        verify: verify::proxy_fence,
    }

    /// Makes released changes to a tensor map visible to the copies that use it.
    op FenceProxyAcquire = "nvvm.fence.proxy.acquire" {
        operands { addr: DEFAULT_POINTER, size: I32 }
        attributes {
            scope: MemoryScope,
            from_proxy as "fromProxy": Proxy = Proxy::Generic,
            to_proxy as "toProxy": Proxy = Proxy::Tensormap,
        }
        syntax: format(
            "$scope $addr `,` $size (`from_proxy` `=` $from_proxy^)? (`to_proxy` `=` $to_proxy^)? attr-dict"
        ),
        verify: verify::tensor_map_fence,
    }

    /// Releases ordinary writes to the copies that read tensor maps.
    op FenceProxyRelease = "nvvm.fence.proxy.release" {
        attributes {
            scope: MemoryScope,
            from_proxy as "fromProxy": Proxy = Proxy::Generic,
            to_proxy as "toProxy": Proxy = Proxy::Tensormap,
        }
        syntax: format("$scope (`from_proxy` `=` $from_proxy^)? (`to_proxy` `=` $to_proxy^)? attr-dict"),
        verify: verify::tensor_map_fence,
    }

    /// Orders ordinary and asynchronous accesses to shared memory.
    op FenceProxySyncRestrict = "nvvm.fence.proxy.sync_restrict" {
        attributes {
            order: MemoryOrder,
            from_proxy as "fromProxy": Proxy = Proxy::Generic,
            to_proxy as "toProxy": Proxy = Proxy::Async,
        }
        syntax: format("attr-dict"),
        verify: verify::restricted_proxy_fence,
    }
}
