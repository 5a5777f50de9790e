//! Transfers between global memory and the workgroup's local memory, the LDS.

use marlstone_parser::prelude::*;
use marlstone_support::DYNAMIC_INDEX_LIST;

use crate::{constraints::*, verify};

operations! {
    group amdgpu_transfer_operations;

    /// Copies a value from an address of each lane's own to consecutive places in local memory.
    op GatherToLDS = "amdgpu.gather_to_lds" {
        operands { src: ANY_MEMREF, src_indices*: INDEX, dst: ANY_MEMREF, dst_indices*: INDEX }
        attributes { transfer_type as "transferType": AnyType }
        traits { OperandSegments }
        implements { Effects(&[Effect::read("src"), Effect::write("dst")]) }
        syntax: format(
            "$src `[` $src_indices `]` `,` $dst `[` $dst_indices `]` attr-dict `:` $transfer_type `,` type($src) `,` \
             type($dst)"
        ),
        verify: verify::gather,
    }

    /// Reads the lane's part of a matrix in local memory, transposed.
    op TransposeLoad = "amdgpu.transpose_load" {
        operands { src: ANY_MEMREF, src_indices*: INDEX }
        results { result: SHAPED_VECTOR }
        implements { Effects(&[Effect::read("src")]) }
        syntax: format("$src `[` $src_indices `]` attr-dict `:` type($src) `->` type($result)"),
        verify: verify::transpose_load,
    }

    /// Pairs an address in global memory with one in local memory, for a tiled transfer.
    op MakeDmaBase = "amdgpu.make_dma_base" {
        operands { global: ANY_MEMREF, global_indices*: INDEX, lds: ANY_MEMREF, lds_indices*: INDEX }
        results { base: TILE_BASE }
        traits { OperandSegments, Pure }
        rules { same_element_type(&["global", "lds"]) }
        syntax: format(
            "$global `[` $global_indices `]` `,` $lds `[` $lds_indices `]` attr-dict `:` type($global) `,` type($lds) \
             `->` type(results)"
        ),
        verify: verify::transfer_base,
    }

    /// Pairs an address in global memory with one in local memory, for a transfer of chosen rows.
    op MakeGatherDmaBase = "amdgpu.make_gather_dma_base" {
        operands { global: ANY_MEMREF, global_indices*: INDEX, lds: ANY_MEMREF, lds_indices*: INDEX }
        results { base: GATHER_BASE }
        traits { OperandSegments, Pure }
        rules { same_element_type(&["global", "lds"]) }
        syntax: format(
            "$global `[` $global_indices `]` `,` $lds `[` $lds_indices `]` attr-dict `:` type($global) `,` type($lds) \
             `->` type(results)"
        ),
        verify: verify::transfer_base,
    }

    /// Describes a transfer of a tile of a tensor.
    op MakeDmaDescriptor = "amdgpu.make_dma_descriptor" {
        operands {
            base: TILE_BASE,
            global_dynamic_sizes*: INDEX,
            global_dynamic_strides*: INDEX,
            shared_dynamic_sizes*: INDEX,
            workgroup_mask?: WORKGROUP_MASK,
            early_timeout?: I1,
            pad_amount?: I32,
            pad_interval?: I32,
            atomic_barrier_address?: ANY_MEMREF,
            atomic_barrier_indices*: INDEX,
            global_increment?: INDEX,
            lds_increment?: I32,
            iteration_count?: INDEX,
        }
        attributes { global_static_sizes: I64Array, global_static_strides: I64Array, shared_static_sizes: I64Array }
        inferred results { desc: DESCRIPTOR }
        traits { OperandSegments, Pure }
        syntax: format(
            "$base `globalSize` custom<DynamicIndexList>($global_dynamic_sizes, $global_static_sizes) `globalStride` \
             custom<DynamicIndexList>($global_dynamic_strides, $global_static_strides) `sharedSize` \
             custom<DynamicIndexList>($shared_dynamic_sizes, $shared_static_sizes) (`padShared` `(` $pad_amount^ \
             `every` $pad_interval `)`)? (`workgroupMask` $workgroup_mask^ (`earlyTimeout` $early_timeout^)?)? \
             (`atomicBarrier` `(` $atomic_barrier_address^ `[` $atomic_barrier_indices `]` `:` \
             type($atomic_barrier_address) `)`)? (`iterate` $global_increment^ `,` $lds_increment `,` \
             $iteration_count)? attr-dict `:` type($base) `->` type(results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::tile_descriptor,
    }

    /// Describes a transfer of the rows that `indices` names.
    op MakeGatherDmaDescriptor = "amdgpu.make_gather_dma_descriptor" {
        operands {
            base: GATHER_BASE,
            indices: ROW_INDICES,
            global_dynamic_sizes*: INDEX,
            global_dynamic_strides*: INDEX,
            shared_dynamic_sizes*: INDEX,
            workgroup_mask?: WORKGROUP_MASK,
            early_timeout?: I1,
            pad_amount?: I32,
            pad_interval?: I32,
            atomic_barrier_address?: ANY_MEMREF,
            atomic_barrier_indices*: INDEX,
            global_increment?: INDEX,
            lds_increment?: I32,
            iteration_count?: INDEX,
        }
        attributes { global_static_sizes: I64Array, global_static_strides: I64Array, shared_static_sizes: I64Array }
        inferred results { desc: DESCRIPTOR }
        traits { OperandSegments, Pure }
        syntax: format(
            "$base `[` $indices `]` `globalSize` custom<DynamicIndexList>($global_dynamic_sizes, \
             $global_static_sizes) `globalStride` custom<DynamicIndexList>($global_dynamic_strides, \
             $global_static_strides) `sharedSize` custom<DynamicIndexList>($shared_dynamic_sizes, \
             $shared_static_sizes) (`padShared` `(` $pad_amount^ `every` $pad_interval `)`)? (`workgroupMask` \
             $workgroup_mask^ (`earlyTimeout` $early_timeout^)?)? (`atomicBarrier` `(` $atomic_barrier_address^ `[` \
             $atomic_barrier_indices `]` `:` type($atomic_barrier_address) `)`)? (`iterate` $global_increment^ `,` \
             $lds_increment `,` $iteration_count)? attr-dict `:` type($base) `,` type($indices) `->` type(results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::gather_descriptor,
    }

    family {
        operands { desc: DESCRIPTOR }
        implements { Effects(&[Effect::anywhere(EffectKind::Read), Effect::anywhere(EffectKind::Write)]) }
        syntax: format("$desc attr-dict `:` type($desc)"),
    } for {
        /// Starts the described transfer, into local memory.
        op TensorLoadToLDS = "amdgpu.tensor_load_to_lds";
        /// Starts the described transfer, out of local memory.
        op TensorStoreFromLDS = "amdgpu.tensor_store_from_lds";
    }
}
