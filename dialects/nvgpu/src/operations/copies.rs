//! Asynchronous copies between global and shared memory.

use marlstone_parser::prelude::*;

use crate::{constraints::*, syntax::SHORT_TYPES, verify};

operations! {
    group nvgpu_copy_operations;

    /// Starts to copy consecutive elements to shared memory. Those past `src_elements` become zero.
    op DeviceAsyncCopy = "nvgpu.device_async_copy" {
        operands { dst: ANY_MEMREF, dst_indices*: INDEX, src: ANY_MEMREF, src_indices*: INDEX, src_elements?: INDEX }
        attributes { dst_elements as "dstElements": Index }
        flags { bypass_l1 as "bypassL1" }
        inferred results { async_token: ASYNC_TOKEN }
        traits { OperandSegments }
        implements { Effects(&[Effect::write("dst"), Effect::read("src")]) }
        syntax: format(
            "$src `[` $src_indices `]` `,` $dst `[` $dst_indices `]` `,` $dst_elements (`,` $src_elements^)? \
             attr-dict `:` type($src) `to` type($dst)"
        ),
        verify: verify::async_copy,
    }

    /// Joins the pending copies into a group that can be waited for.
    op DeviceAsyncCreateGroup = "nvgpu.device_async_create_group" {
        operands { input_tokens*: ASYNC_TOKEN }
        inferred results { async_token: ASYNC_TOKEN }
        syntax: format("$input_tokens attr-dict"),
    }

    /// Waits for a group of copies, or until at most `num_groups` are pending.
    op DeviceAsyncWait = "nvgpu.device_async_wait" {
        operands { async_dependencies: ASYNC_TOKEN }
        attributes { num_groups as "numGroups"?: I32 }
        syntax: format("$async_dependencies attr-dict"),
    }

    /// On the host, describes how to copy boxes of a tensor.
    op TmaCreateDescriptor = "nvgpu.tma.create.descriptor" {
        operands { tensor: UNRANKED_MEMREF, box_dimensions*: INDEX }
        results { tensor_map: TENSOR_MAP }
        syntax: format(
            "$tensor `box` `[` $box_dimensions `]` attr-dict `:` type($tensor) `->` \
             custom<TensorMap>(type($tensor_map))"
        ).with(SHORT_TYPES),
        verify: verify::create_tensor_map,
    }

    /// Makes changes to a tensor map visible to the copies that use it.
    op TmaFence = "nvgpu.tma.fence.descriptor" {
        operands { tensor_map_descriptor: TENSOR_MAP }
        syntax: format(
            "$tensor_map_descriptor attr-dict `:` custom<TensorMap>(type($tensor_map_descriptor))"
        ).with(SHORT_TYPES),
    }

    /// Brings a tensor map into the cache.
    op TmaPrefetch = "nvgpu.tma.prefetch.descriptor" {
        operands { tensor_map_descriptor: TENSOR_MAP, predicate?: I1 }
        syntax: format(
            "$tensor_map_descriptor (`,` `predicate` `=` $predicate^)? attr-dict `:` \
             custom<TensorMap>(type($tensor_map_descriptor))"
        ).with(SHORT_TYPES),
    }

    /// Starts to copy a box of a tensor to shared memory, and counts its bytes on a barrier.
    op TmaAsyncLoad = "nvgpu.tma.async.load" {
        operands {
            dst: ANY_MEMREF,
            barriers: BARRIER_GROUP,
            tensor_map_descriptor: TENSOR_MAP,
            coordinates*: INDEX,
            mbar_id: INDEX,
            multicast_mask?: I16,
            predicate?: I1,
        }
        traits { OperandSegments }
        implements { Effects(&[Effect::write("dst")]) }
        syntax: format(
            "$tensor_map_descriptor `[` $coordinates `]` `,` $barriers `[` $mbar_id `]` `to` $dst (`multicast_mask` \
             `=` $multicast_mask^)? (`,` `predicate` `=` $predicate^)? attr-dict `:` \
             custom<TensorMap>(type($tensor_map_descriptor)) `,` custom<Barriers>(type($barriers)) `->` type($dst)"
        ).with(SHORT_TYPES),
        verify: verify::tensor_load,
    }

    /// Starts to copy shared memory to a box of a tensor.
    op TmaAsyncStore = "nvgpu.tma.async.store" {
        operands { src: ANY_MEMREF, tensor_map_descriptor: TENSOR_MAP, coordinates*: INDEX, predicate?: I1 }
        traits { OperandSegments }
        implements { Effects(&[Effect::read("src"), Effect::write("tensor_map_descriptor")]) }
        syntax: format(
            "$src `to` $tensor_map_descriptor `[` $coordinates `]` (`,` `predicate` `=` $predicate^)? attr-dict `:` \
             type($src) `->` custom<TensorMap>(type($tensor_map_descriptor))"
        ).with(SHORT_TYPES),
        verify: verify::tensor_store,
    }
}
