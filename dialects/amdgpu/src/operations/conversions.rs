//! Conversions to and from floats of 8 bits or fewer, which are packed in words.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group amdgpu_conversion_operations;

    /// Widens one 8-bit float of a word, or one pair, to `f32`.
    op ExtPackedFp8 = "amdgpu.ext_packed_fp8" {
        operands { source: PACKED_F8 }
        attributes { index: Within<I32, 0, 3> }
        results { res: ONE_OR_TWO_F32 }
        traits { Pure }
        syntax: format("attr-dict $source `[` $index `]` `:` type($source) `to` type($res)"),
    }

    /// Widens one pair of small floats, and scales it.
    op ScaledExtPacked = "amdgpu.scaled_ext_packed" {
        operands { source: PARTIAL_SMALL_WORD, scale: F32 }
        attributes { index: Within<I32, 0, 7> }
        results { res: WIDE_PAIR }
        traits { Pure }
        syntax: format("attr-dict $source `[` $index `]` `,` $scale `:` type($source) `to` type($res)"),
    }

    /// Widens the lane's part of a matrix, with a scale for each block of elements.
    op ScaledExtPackedMatrix = "amdgpu.scaled_ext_packed_matrix" {
        operands { source: SMALL_MATRIX_PART, scale: FOUR_SCALES_IN_A_ROW }
        attributes {
            block_size as "blockSize": Size16Or32,
            first_scale_lane as "firstScaleLane": FirstLane,
            first_scale_byte as "firstScaleByte": Within<I32, 0, 3>,
        }
        results { res: WIDE_MATRIX_PART }
        traits { Pure }
        rules { same_shape(&["source", "res"]) }
        syntax: format(
            "attr-dict $source `scale` `(` $scale `)` `blockSize` `(` $block_size `)` `firstScaleLane` `(` \
             $first_scale_lane`)` `firstScaleByte` `(` $first_scale_byte `)` `:` type($source) `,` type($scale) `->` \
             type($res)"
        ),
        verify: verify::scaled_matrix,
    }

    /// Rounds one or two `f32`s into one half of a word of 8-bit floats.
    op PackedTrunc2xFp8 = "amdgpu.packed_trunc_2xfp8" {
        operands { source_a: F32, source_b?: F32, existing?: F8_WORD }
        attributes { word_index as "wordIndex": Within<I32, 0, 1> }
        results { res: F8_WORD }
        traits { OperandSegments, Pure }
        syntax: format(
            "attr-dict $source_a `,` ($source_b^):(`undef`)? `into` ($existing^):(`undef`)? `[` `word` $word_index \
             `]` `:` type($source_a) `to` type($res) (`into` type($existing)^)?"
        ),
        verify: verify::packed_into_existing,
    }

    /// Scales one or two floats, and rounds them into one pair of a word.
    op PackedScaledTrunc = "amdgpu.packed_scaled_trunc" {
        operands { source: ONE_OR_TWO_WIDE, scale: F32, existing?: SMALL_WORD }
        attributes { index: Within<I32, 0, 7> }
        results { res: SMALL_WORD }
        traits { Pure }
        syntax: format(
            "attr-dict $source `into` ($existing^):(`undef`)? `[` $index `]` `,` $scale `:` type($source) `to` \
             type($res) (`into` type($existing)^)?"
        ),
        verify: verify::packed_into_existing,
    }

    /// Rounds an `f32` by random bits into one byte of a word.
    op PackedStochRoundFp8 = "amdgpu.packed_stoch_round_fp8" {
        operands { source: F32, random_bits: I32, existing?: F8_WORD }
        attributes { store_index as "storeIndex": Within<I32, 0, 3> }
        results { res: F8_WORD }
        traits { Pure }
        syntax: format(
            "attr-dict $source `+` $random_bits `into` ($existing^):(`undef`)? `[` $store_index `]` `:` type($source) \
             `to` type($res) (`into` type($existing)^)?"
        ),
        verify: verify::packed_into_existing,
    }
}
