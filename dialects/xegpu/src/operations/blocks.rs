//! Operations on rectangular blocks of global and shared memory.

use marlstone_parser::prelude::*;
use marlstone_support::DYNAMIC_INDEX_LIST;

use crate::{attributes::*, constraints::*, syntax::OPTIONAL_OFFSETS, verify};

operations! {
    group xegpu_block_operations;

    /// Describes a block of a memref, or of the array at an address with a given shape and strides.
    op CreateNdDescriptor = "xegpu.create_nd_tdesc" {
        operands { source: BASE, offsets*: INDEX, shape*: INDEX, strides*: INDEX }
        attributes { const_offsets?: I64Array, const_shape?: I64Array, const_strides?: I64Array }
        results { descriptor: TENSOR_DESCRIPTOR }
        traits { Pure, OperandSegments }
        syntax: format(
            "$source `` custom<OptionalOffsets>($offsets, $const_offsets) (`,` `shape` `:` \
             custom<DynamicIndexList>($shape, $const_shape)^ `,` `strides` `:` custom<DynamicIndexList>($strides, \
             $const_strides))? attr-dict `:` type($source) `->` type($descriptor)"
        ).with(&[OPTIONAL_OFFSETS, DYNAMIC_INDEX_LIST]),
        verify: verify::create_nd_tdesc,
    }

    /// Brings a block into the caches.
    op PrefetchNd = "xegpu.prefetch_nd" {
        operands { descriptor: TENSOR_DESCRIPTOR, offsets*: INDEX }
        attributes {
            const_offsets?: I64Array, l1_hint?: CacheHint, l2_hint?: CacheHint, l3_hint?: CacheHint,
            layout?: Distribution,
        }
        syntax: format(
            "$descriptor `` custom<OptionalOffsets>($offsets, $const_offsets) prop-dict \
             attr-dict `:` type($descriptor)"
        ).with(&[OPTIONAL_OFFSETS]),
        verify: verify::prefetch_nd,
    }

    /// Reads a block, which it may transpose, or pack as `xegpu.dpas` wants its second factor.
    op LoadNd = "xegpu.load_nd" {
        operands { descriptor: TENSOR_DESCRIPTOR, offsets*: INDEX }
        attributes {
            const_offsets?: I64Array, transpose?: I64Array, l1_hint?: CacheHint, l2_hint?: CacheHint,
            l3_hint?: CacheHint, layout?: Distribution,
        }
        flags { packed }
        results { value: VALUES }
        implements { Effects(&[Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "$descriptor `` custom<OptionalOffsets>($offsets, $const_offsets) prop-dict \
             attr-dict `:` type($descriptor) `->` type($value)"
        ).with(&[OPTIONAL_OFFSETS]),
        verify: verify::load_nd,
    }

    /// Writes a block.
    op StoreNd = "xegpu.store_nd" {
        operands { value: VALUES, descriptor: TENSOR_DESCRIPTOR, offsets*: INDEX }
        attributes {
            const_offsets?: I64Array, l1_hint?: CacheHint, l2_hint?: CacheHint, l3_hint?: CacheHint,
            layout?: Distribution,
        }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "$value `,` $descriptor `` custom<OptionalOffsets>($offsets, $const_offsets) prop-dict \
             attr-dict `:` type($value) `,` type($descriptor)"
        ).with(&[OPTIONAL_OFFSETS]),
        verify: verify::store_nd,
    }

    /// Moves a block by a distance in each dimension.
    op UpdateNdOffset = "xegpu.update_nd_offset" {
        operands { descriptor: TENSOR_DESCRIPTOR, offsets*: INDEX }
        attributes { const_offsets: I64Array }
        inferred results { result: TENSOR_DESCRIPTOR }
        traits { Pure }
        rules { same_type(&["descriptor", "result"]) }
        syntax: format(
            "$descriptor `,` custom<DynamicIndexList>($offsets, $const_offsets) attr-dict `:` type($result)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::update_nd_offset,
    }

    /// Views a buffer in shared memory as a matrix.
    op CreateMemoryDescriptor = "xegpu.create_mem_desc" {
        operands { source: SHARED_BUFFER }
        results { mem_desc: MEMORY_DESCRIPTOR }
        traits { Pure }
        syntax: format("$source prop-dict attr-dict `` `:` type($source) `->` type($mem_desc)"),
        verify: verify::create_mem_desc,
    }

    /// Reads part of a matrix in shared memory.
    op LoadMatrix = "xegpu.load_matrix" {
        operands { mem_desc: MEMORY_DESCRIPTOR, offsets*: INDEX }
        attributes { const_offsets: I64Array, layout?: Distribution }
        flags { subgroup_block_io }
        results { res: VALUE_OR_VALUES }
        implements { Effects(&[Effect::anywhere(EffectKind::Read)]) }
        syntax: format(
            "$mem_desc `` custom<DynamicIndexList>($offsets, $const_offsets) prop-dict \
             attr-dict `` `:` type(operands) `->` type(results)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::load_matrix,
    }

    /// Writes part of a matrix in shared memory.
    op StoreMatrix = "xegpu.store_matrix" {
        operands { data: VALUE_OR_VALUES, mem_desc: MEMORY_DESCRIPTOR, offsets*: INDEX }
        attributes { const_offsets: I64Array, layout?: Distribution }
        flags { subgroup_block_io }
        implements { Effects(&[Effect::anywhere(EffectKind::Write)]) }
        syntax: format(
            "$data `,` $mem_desc `` custom<DynamicIndexList>($offsets, $const_offsets) prop-dict \
             attr-dict `` `:` type(operands)"
        ).with(&[DYNAMIC_INDEX_LIST]),
        verify: verify::store_matrix,
    }
}
