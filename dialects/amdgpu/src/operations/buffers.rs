//! Accesses through buffer descriptors, which the hardware can check against their bounds.

use marlstone_parser::prelude::*;
use marlstone_support::ViewLike;

use crate::{constraints::*, verify};

operations! {
    group amdgpu_buffer_operations;

    /// A view of a memref whose accesses go through a buffer descriptor.
    op FatRawBufferCast = "amdgpu.fat_raw_buffer_cast" {
        operands { source: ANY_MEMREF, valid_bytes?: I64, cache_swizzle_stride?: I14 }
        attributes { bounds_check as "boundsCheck": Bool = true }
        flags { reset_offset as "resetOffset" }
        inferred results { result: ANY_MEMREF }
        traits { OperandSegments, Pure }
        implements { ViewLike::OtherAddress }
        syntax: format(
            "$source oilist (`validBytes` `(` $valid_bytes `)` | `cacheSwizzleStride` `(` $cache_swizzle_stride `)` | \
             `boundsCheck` `(` $bounds_check `)` | `resetOffset` $reset_offset) attr-dict `:` type($source) `to` \
             type($result)"
        ),
        infer: verify::fat_buffer_type,
    }

    /// Reads from a buffer. Out of bounds, a checked load gives zero.
    op RawBufferLoad = "amdgpu.raw_buffer_load" {
        operands { memref: ANY_MEMREF, indices*: I32, sgpr_offset?: I32 }
        attributes { bounds_check as "boundsCheck": Bool = true, index_offset as "indexOffset"?: I32 }
        results { value: ANY_TYPE }
        traits { OperandSegments }
        rules { same_element_type(&["value", "memref"]) }
        implements { Effects(&[Effect::read("memref")]) }
        syntax: format(
            "attr-dict $memref `[` $indices `]` (`sgprOffset` $sgpr_offset^)? `:` type($memref) (`,` \
             type($indices)^)? `->` type($value)"
        ),
        verify: verify::raw_buffer,
    }

    /// Writes to a buffer. Out of bounds, a checked store does nothing.
    op RawBufferStore = "amdgpu.raw_buffer_store" {
        operands { value: ANY_TYPE, memref: ANY_MEMREF, indices*: I32, sgpr_offset?: I32 }
        attributes { bounds_check as "boundsCheck": Bool = true, index_offset as "indexOffset"?: I32 }
        traits { OperandSegments }
        rules { same_element_type(&["value", "memref"]) }
        implements { Effects(&[Effect::write("memref")]) }
        syntax: format(
            "attr-dict $value `->` $memref `[` $indices `]` (`sgprOffset` $sgpr_offset^)? `:` type($value) `->` \
             type($memref) (`,` type($indices)^)?"
        ),
        verify: verify::raw_buffer,
    }

    /// Stores `src` in one step if the buffer holds `cmp`, and gives the old value.
    op RawBufferAtomicCmpswap = "amdgpu.raw_buffer_atomic_cmpswap" {
        operands { src: ANY_TYPE, cmp: ANY_TYPE, memref: ANY_MEMREF, indices*: I32, sgpr_offset?: I32 }
        attributes { bounds_check as "boundsCheck": Bool = true, index_offset as "indexOffset"?: I32 }
        inferred results { value: ANY_TYPE }
        traits { OperandSegments }
        rules { same_type(&["src", "cmp", "value"]), same_element_type(&["value", "memref"]) }
        implements { Effects(&[Effect::read("memref"), Effect::write("memref")]) }
        syntax: format(
            "attr-dict $src `,` $cmp `->` $memref `[` $indices `]` (`sgprOffset` $sgpr_offset^)? `:` type($value) \
             `->` type($memref) `,` type($indices)"
        ),
        verify: verify::raw_buffer,
    }

    /// Adds floats to a buffer in one step.
    op RawBufferAtomicFadd = "amdgpu.raw_buffer_atomic_fadd" {
        operands { value: ATOMIC_ADDEND, memref: ANY_MEMREF, indices*: I32, sgpr_offset?: I32 }
        attributes { bounds_check as "boundsCheck": Bool = true, index_offset as "indexOffset"?: I32 }
        traits { OperandSegments }
        rules { same_element_type(&["value", "memref"]) }
        implements { Effects(&[Effect::read("memref"), Effect::write("memref")]) }
        syntax: format(
            "attr-dict $value `->` $memref `[` $indices `]` (`sgprOffset` $sgpr_offset^)? `:` type($value) `->` \
             type($memref) `,` type($indices)"
        ),
        verify: verify::raw_buffer,
    }

    /// Keeps the larger of two floats in a buffer, in one step.
    op RawBufferAtomicFmax = "amdgpu.raw_buffer_atomic_fmax" {
        operands { value: one_of(&[F32, F64]), memref: ANY_MEMREF, indices*: I32, sgpr_offset?: I32 }
        attributes { bounds_check as "boundsCheck": Bool = true, index_offset as "indexOffset"?: I32 }
        traits { OperandSegments }
        rules { same_element_type(&["value", "memref"]) }
        implements { Effects(&[Effect::read("memref"), Effect::write("memref")]) }
        syntax: format(
            "attr-dict $value `->` $memref `[` $indices `]` (`sgprOffset` $sgpr_offset^)? `:` type($value) `->` \
             type($memref) `,` type($indices)"
        ),
        verify: verify::raw_buffer,
    }

    family {
        operands { value: I32, memref: ANY_MEMREF, indices*: I32, sgpr_offset?: I32 }
        attributes { bounds_check as "boundsCheck": Bool = true, index_offset as "indexOffset"?: I32 }
        traits { OperandSegments }
        implements { Effects(&[Effect::read("memref"), Effect::write("memref")]) }
        syntax: format(
            "attr-dict $value `->` $memref `[` $indices `]` (`sgprOffset` $sgpr_offset^)? `:` type($value) `->` \
             type($memref) `,` type($indices)"
        ),
        verify: verify::raw_buffer,
    } for {
        /// Keeps the larger of two signed integers in a buffer, in one step.
        op RawBufferAtomicSmax = "amdgpu.raw_buffer_atomic_smax";
        /// Keeps the smaller of two unsigned integers in a buffer, in one step.
        op RawBufferAtomicUmin = "amdgpu.raw_buffer_atomic_umin";
    }
}
