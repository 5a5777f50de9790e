//! Asynchronous copies, prefetches and addresses.

use marlstone_llvm::{SHORT_POINTER, constraints::*};
use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, constraints::*, verify};

operations! {
    group nvvm_copy_operations;

    /// Starts to copy 4, 8 or 16 bytes from global to shared memory.
    op CpAsync = "nvvm.cp.async.shared.global" {
        operands { dst: SHARED_POINTER, src: GLOBAL_POINTER, cp_size?: I32 }
        attributes { size: I32, modifier: CacheModifier }
        syntax: format(
            "$dst `,` $src `,` $size `,` `cache` `=` $modifier (`,` $cp_size^)? attr-dict `:` type(operands)"
        ),
        verify: verify::async_copy,
    }

    family {
        syntax: format("attr-dict"),
    } for {
        /// Makes a group of the small copies started since the last group.
        op CpAsyncCommitGroup = "nvvm.cp.async.commit.group";
        /// Makes a group of the bulk copies started since the last group.
        op CpAsyncBulkCommitGroup = "nvvm.cp.async.bulk.commit.group";
    }

    /// Waits until at most `n` groups of small copies are pending.
    op CpAsyncWaitGroup = "nvvm.cp.async.wait.group" {
        attributes { n: I32 }
        syntax: format("$n attr-dict"),
    }

    /// Waits until at most that many groups of bulk copies are pending, or still reading.
    op CpAsyncBulkWaitGroup = "nvvm.cp.async.bulk.wait_group" {
        attributes { group: NonNegative<I32> }
        flags { read }
        implements { RequiresChip::AtLeast(90) }
        syntax: format("$group attr-dict"),
    }

    /// Arrives at a barrier once the thread's small copies are done.
    op CpAsyncMBarrierArrive = "nvvm.cp.async.mbarrier.arrive" {
        operands { addr: BLOCK_ADDRESS }
        attributes { noinc: Bool = false }
        syntax: format("$addr attr-dict `:` type(operands)"),
    }

    /// Starts to copy bytes from global to shared memory, and counts them on a barrier.
    op CpAsyncBulkGlobalToSharedCluster = "nvvm.cp.async.bulk.shared.cluster.global" {
        operands {
            dst_mem: SHARED_ADDRESS,
            src_mem: GLOBAL_POINTER,
            mbar: SHARED_POINTER,
            size: I32,
            multicast_mask?: I16,
            l2_cache_hint?: I64,
        }
        traits { OperandSegments }
        syntax: format(
            "$dst_mem `,` $src_mem `,` $mbar `,` $size (`multicast_mask` `=` $multicast_mask^)? (`l2_cache_hint` `=` \
             $l2_cache_hint^)? attr-dict `:` type($dst_mem) `,` custom<Pointer>(type($src_mem))"
        ).with(&[SHORT_POINTER]),
        verify: verify::bulk_load,
    }

    /// Starts to copy bytes from this block's shared memory to another's.
    op CpAsyncBulkSharedCTAToSharedCluster = "nvvm.cp.async.bulk.shared.cluster.shared.cta" {
        operands { dst_mem: CLUSTER_POINTER, src_mem: SHARED_POINTER, mbar: SHARED_POINTER, size: I32 }
        syntax: format(
            "$dst_mem `,` $src_mem `,` $mbar `,` $size attr-dict `:` custom<Pointer>(type($dst_mem)) `,` \
             custom<Pointer>(type($src_mem))"
        ).with(&[SHORT_POINTER]),
    }

    /// Starts to copy bytes from shared to global memory.
    op CpAsyncBulkSharedCTAToGlobal = "nvvm.cp.async.bulk.global.shared.cta" {
        operands { dst_mem: GLOBAL_POINTER, src_mem: SHARED_POINTER, size: I32, l2_cache_hint?: I64, byte_mask?: I16 }
        traits { OperandSegments }
        syntax: format(
            "$dst_mem `,` $src_mem `,` $size (`l2_cache_hint` `=` $l2_cache_hint^)? (`byte_mask` `=` $byte_mask^)? \
             attr-dict `:` custom<Pointer>(type($dst_mem)) `,` custom<Pointer>(type($src_mem))"
        ).with(&[SHORT_POINTER]),
    }

    /// Starts to bring bytes into the L2 cache.
    op CpAsyncBulkPrefetch = "nvvm.cp.async.bulk.prefetch" {
        operands { src_mem: GLOBAL_POINTER, size: I32, l2_cache_hint?: I64 }
        syntax: format(
            "$src_mem `,` $size (`l2_cache_hint` `=` $l2_cache_hint^)? attr-dict `:` custom<Pointer>(type($src_mem))"
        ).with(&[SHORT_POINTER]),
    }

    /// Starts to copy a box of a tensor to shared memory, and counts its bytes on a barrier.
    op CpAsyncBulkTensorGlobalToSharedCluster = "nvvm.cp.async.bulk.tensor.shared.cluster.global" {
        operands {
            dst_mem: SHARED_ADDRESS,
            tma_descriptor: DEFAULT_POINTER,
            coordinates*: I32,
            mbar: SHARED_POINTER,
            im2col_offsets*: I16,
            multicast_mask?: I16,
            l2_cache_hint?: I64,
            predicate?: I1,
        }
        attributes { mode: TmaLoadMode = TmaLoadMode::Tile, is_cta_only as "isCTAOnly": Bool = false, group?: CtaGroup }
        traits { OperandSegments }
        implements { RequiresChip::AtLeast(90) }
        syntax: format(
            "$dst_mem `,` $tma_descriptor `,` $mbar `,` `box` `[`$coordinates `]` (`im2col` `[` $im2col_offsets^ \
             `]`)? (`multicast_mask` `=` $multicast_mask^)? (`l2_cache_hint` `=` $l2_cache_hint^)? (`predicate` `=` \
             $predicate^)? attr-dict `:` type($dst_mem) `,` custom<Pointer>(type($tma_descriptor))"
        ).with(&[SHORT_POINTER]),
        verify: verify::tensor_load,
    }

    /// Starts to copy shared memory to a box of a tensor.
    op CpAsyncBulkTensorSharedCTAToGlobal = "nvvm.cp.async.bulk.tensor.global.shared.cta" {
        operands {
            tma_descriptor: DEFAULT_POINTER,
            src_mem: SHARED_POINTER,
            coordinates*: I32,
            l2_cache_hint?: I64,
            predicate?: I1,
        }
        attributes { mode: TmaStoreMode = TmaStoreMode::Tile }
        traits { OperandSegments }
        syntax: format(
            "$tma_descriptor `,` $src_mem `,` `box` `[`$coordinates `]` (`l2_cache_hint` `=` $l2_cache_hint^)? (`,` \
             `predicate` `=` $predicate^)? attr-dict `:` custom<Pointer>(type($tma_descriptor)) `,` \
             custom<Pointer>(type($src_mem))"
        ).with(&[SHORT_POINTER]),
        verify: verify::tensor_store,
    }

    /// Starts to combine shared memory into a box of a tensor.
    op CpAsyncBulkTensorReduce = "nvvm.cp.async.bulk.tensor.reduce" {
        operands { tma_descriptor: POINTER, src_mem: SHARED_POINTER, coordinates*: I32, l2_cache_hint?: I64 }
        attributes { red_kind as "redKind": TmaReduction, mode: TmaStoreMode = TmaStoreMode::Tile }
        traits { OperandSegments }
        syntax: format(
            "$tma_descriptor `,` $src_mem `,` `box` `[`$coordinates `]` (`l2_cache_hint` `=` $l2_cache_hint^)? \
             attr-dict `:` custom<Pointer>(type($tma_descriptor)) `,` custom<Pointer>(type($src_mem))"
        ).with(&[SHORT_POINTER]),
        verify: verify::tensor_reduce,
    }

    /// Starts to bring a box of a tensor into the L2 cache.
    op CpAsyncBulkTensorPrefetch = "nvvm.cp.async.bulk.tensor.prefetch" {
        operands { tma_descriptor: DEFAULT_POINTER, coordinates*: I32, im2col_offsets*: I16, l2_cache_hint?: I64 }
        attributes { mode: TmaLoadMode = TmaLoadMode::Tile }
        traits { OperandSegments }
        syntax: format(
            "$tma_descriptor `,` `box` `[`$coordinates `]` (`im2col` `[` $im2col_offsets^ `]`)? (`l2_cache_hint` `=` \
             $l2_cache_hint^)? attr-dict `:` custom<Pointer>(type($tma_descriptor))"
        ).with(&[SHORT_POINTER]),
        verify: verify::tensor_prefetch,
    }

    /// Brings a cache line or a tensor map closer.
    op Prefetch = "nvvm.prefetch" {
        operands { addr: PREFETCH_ADDRESS, predicate?: I1 }
        attributes { cache_level as "cacheLevel"?: CacheLevel, evict_priority as "evictPriority"?: EvictionPriority }
        flags { tensormap, uniform, in_param_space }
        syntax: format(
            "(`level` `=` $cache_level^ (`uniform` $uniform^)? `,`)? (`tensormap` $tensormap^ (`in_param_space` \
             $in_param_space^)? `,`)? (`evict_priority` `=` $evict_priority^ `,`)? $addr (`,` `predicate` `=` \
             $predicate^)? attr-dict `:` type(operands)"
        ),
        verify: verify::prefetch,
    }

    /// Fills a range of shared memory with zeros.
    op BulkStore = "nvvm.st.bulk" {
        operands { addr: BLOCK_ADDRESS, size: I64 }
        attributes { init_val as "initVal": I64 = 0 }
        syntax: format("$addr `,` `size` `=` $size (`,` `init` `=` $init_val^)? attr-dict `:` type($addr)"),
        verify: verify::bulk_store,
    }

    /// The same place in the shared memory of another block of the cluster.
    op Mapa = "nvvm.mapa" {
        operands { a: BLOCK_ADDRESS, b: I32 }
        results { res: one_of(&[DEFAULT_POINTER, CLUSTER_POINTER]) }
        implements { RequiresChip::AtLeast(90) }
        syntax: format("$a`,` $b attr-dict `:` type($a) `->` type($res)"),
        verify: verify::mapped_address,
    }
}
