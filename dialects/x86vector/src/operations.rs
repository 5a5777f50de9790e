//! The dialect's operations.

use marlstone_parser::prelude::*;

use crate::{constraints::*, verify};

operations! {
    group x86vector_operations;

    family {
        operands { a: HALF_MEMREF }
        results { dst: SINGLES }
        implements { Effects(&[Effect::anywhere(EffectKind::Read)]) }
        syntax: format("$a attr-dict `:` type($a) `->` type($dst)"),
    } for {
        /// Reads one 16-bit float and widens it into every lane.
        op BroadcastToF32 = "x86vector.avx.bcst_to_f32.packed";
        /// Reads 16-bit floats and widens those at even positions.
        op ConvertEvenToF32 = "x86vector.avx.cvt.packed.even.indexed_to_f32";
        /// Reads 16-bit floats and widens those at odd positions.
        op ConvertOddToF32 = "x86vector.avx.cvt.packed.odd.indexed_to_f32";
    }

    /// Rounds each lane to `bf16`.
    op ConvertF32ToBf16 = "x86vector.avx512.cvt.packed.f32_to_bf16" {
        operands { a: WIDE_SINGLES }
        results { dst: NARROWED }
        traits { Pure }
        rules { same_element_count(&["a", "dst"]) }
        syntax: format("$a attr-dict `:` type($a) `->` type($dst)"),
    }

    /// Adds to each lane of `src` the dot product of a pair of lanes of `a` and of `b`.
    op DotBf16 = "x86vector.avx512.dot" {
        operands { src: PAIR_SUMS, a: BF16_PAIRS, b: BF16_PAIRS }
        inferred results { dst: PAIR_SUMS }
        traits { Pure }
        rules { same_type(&["a", "b"]), same_type(&["src", "dst"]), derived("a", "src", bf16_pairs) }
        syntax: format("$src `,` $a `,` $b attr-dict `:` type($a) `->` type($src)"),
    }

    /// Adds to each lane of `w` the dot product of four signed bytes of `a` and of `b`.
    op DotI8 = "x86vector.avx.dot.i8" {
        operands { w: QUAD_SUMS, a: BYTE_QUADS, b: BYTE_QUADS }
        inferred results { dst: QUAD_SUMS }
        traits { Pure }
        rules { same_type(&["a", "b"]), same_type(&["w", "dst"]), derived("a", "w", byte_quads) }
        syntax: format("$w `,` $a `,` $b attr-dict `:` type($a) `->` type($w)"),
    }

    /// Fills each half of the result with the dot product of those halves of `a` and `b`.
    op Dot = "x86vector.avx.intr.dot" {
        operands { a: EIGHT_SINGLES, b: EIGHT_SINGLES }
        inferred results { res: EIGHT_SINGLES }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$a `,` $b attr-dict `:` type($res)"),
    }

    /// Approximates one over the square root of each lane.
    op Rsqrt = "x86vector.avx.rsqrt" {
        operands { a: EIGHT_SINGLES }
        inferred results { b: EIGHT_SINGLES }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$a attr-dict `:` type($a)"),
    }

    /// Packs the lanes that `k` selects at the front. The rest come from `src` or `constant_src`, or are zero.
    op MaskCompress = "x86vector.avx512.mask.compress" {
        operands { k: MASK, a: NUMBERS, src?: NUMBERS }
        attributes { constant_src?: Elements }
        inferred results { dst: NUMBERS }
        traits { Pure }
        rules { same_type(&["a", "dst"]), derived("k", "dst", lane_mask) }
        syntax: format("$k `,` $a (`,` $src^)? attr-dict `:` type($dst) (`,` type($src)^)?"),
        verify: verify::compress,
    }

    /// Rounds the selected lanes of `a` to a number of fraction bits, and takes the others from `src`.
    op MaskRoundScale = "x86vector.avx512.mask.rndscale" {
        operands { src: FLOATS, k: I32, a: FLOATS, imm: BIT_MASK, rounding: I32 }
        inferred results { dst: FLOATS }
        traits { Pure }
        rules { same_type(&["src", "a", "dst"]), derived("imm", "dst", bit_mask) }
        syntax: format("$src `,` $k `,` $a `,` $imm `,` $rounding attr-dict `:` type($dst)"),
    }

    /// Multiplies the selected lanes of `a` by two to the floor of `b`, and takes the others from `src`.
    op MaskScale = "x86vector.avx512.mask.scalef" {
        operands { src: FLOATS, a: FLOATS, b: FLOATS, k: BIT_MASK, rounding: I32 }
        inferred results { dst: FLOATS }
        traits { Pure }
        rules { same_type(&["src", "a", "b", "dst"]), derived("k", "dst", bit_mask) }
        syntax: format("$src `,` $a `,` $b `,` $k `,` $rounding attr-dict `:` type($dst)"),
    }

    /// Marks the lanes of each vector whose value the other vector also holds.
    op Intersect = "x86vector.avx512.vp2intersect" {
        operands { a: INTEGERS, b: INTEGERS }
        inferred results { k1: MASK, k2: MASK }
        traits { Pure }
        rules { same_type(&["a", "b"]), derived("k1", "a", lane_mask), derived("k2", "a", lane_mask) }
        implements { ResultNames::each(&["k1", "k2"]) }
        syntax: format("$a `,` $b attr-dict `:` type($a)"),
    }
}
