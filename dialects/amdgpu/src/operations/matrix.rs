//! Matrix products by a wave. Each lane holds a part of each matrix.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, syntax::SIZES, verify};

operations! {
    group amdgpu_matrix_operations;

    /// `A * B + C` on the matrix cores of CDNA, for one or several blocks.
    op MFMA = "amdgpu.mfma" {
        operands { source_a: MFMA_FACTOR, source_b: MFMA_FACTOR, dest_c: MFMA_ACCUMULATOR }
        attributes {
            m: MfmaSize,
            n: MfmaSize,
            k: MfmaDepth,
            blocks: BlockCount = 1,
            cbsz: I32 = 0,
            abid: I32 = 0,
            blgp: MfmaPermutation = MfmaPermutation::None,
        }
        flags {
            reduce_precision as "reducePrecision",
            negate_a as "negateA",
            negate_b as "negateB",
            negate_c as "negateC",
        }
        inferred results { dest_d: MFMA_ACCUMULATOR }
        traits { Pure }
        rules { same_type(&["dest_c", "dest_d"]) }
        syntax: format(
            "custom<Sizes>($m, $n, $k) $source_a `*` $source_b `+` $dest_c attr-dict `blgp` `=` $blgp `:` \
             type($source_a) `,` type($source_b) `,` type($dest_c)"
        ).with(&[SIZES]),
        verify: verify::mfma,
    }

    /// `A * B + C` on CDNA, where `A` holds only the half of its elements that the indices locate.
    op SparseMFMA = "amdgpu.sparse_mfma" {
        operands {
            source_a: SPARSE_FACTOR,
            source_b: DENSE_FACTOR,
            dest_c: SPARSE_ACCUMULATOR,
            sparse_idx: SPARSE_INDICES,
        }
        attributes { m: Size16Or32, n: Size16Or32, k: SparseDepth, cbsz: I32 = 0, abid: I32 = 0 }
        inferred results { dest_d: SPARSE_ACCUMULATOR }
        traits { Pure }
        rules { same_type(&["dest_c", "dest_d"]) }
        syntax: format(
            "custom<Sizes>($m, $n, $k) $source_a `*` $source_b `+` $dest_c `sparse` `(` $sparse_idx `:` \
             type($sparse_idx) `)` attr-dict `:` type($source_a) `,` type($source_b) `,` type($dest_c)"
        ).with(&[SIZES]),
        verify: verify::sparse_mfma,
    }

    /// `A * B + C` on CDNA, with each factor scaled by a power of two.
    op ScaledMFMA = "amdgpu.scaled_mfma" {
        operands {
            source_a: SCALED_MFMA_FACTOR,
            source_b: SCALED_MFMA_FACTOR,
            dest_c: SCALED_MFMA_ACCUMULATOR,
            scales_a: MFMA_SCALES,
            scales_b: MFMA_SCALES,
        }
        attributes {
            m: Size16Or32,
            n: Size16Or32,
            k: ScaledDepth,
            scales_idx_a as "scalesIdxA": Within<I32, 0, 3>,
            scales_idx_b as "scalesIdxB": Within<I32, 0, 3>,
        }
        inferred results { dest_d: SCALED_MFMA_ACCUMULATOR }
        traits { Pure }
        rules { same_type(&["dest_c", "dest_d"]) }
        syntax: format(
            "custom<Sizes>($m, $n, $k) ` ` `(` $scales_a `[` $scales_idx_a `]` `*` $source_a `)` `*` `(` $scales_b \
             `[` $scales_idx_b `]` `*` $source_b `)` `+` $dest_c attr-dict `:` type($scales_a) `,` type($source_a) \
             `,` type($scales_b) `,` type($source_b) `,` type($dest_c)"
        ).with(&[SIZES]),
    }

    /// `A * B + C` on the matrix cores of RDNA.
    op WMMA = "amdgpu.wmma" {
        operands { source_a: WMMA_FACTOR, source_b: WMMA_FACTOR, dest_c: WMMA_ACCUMULATOR }
        attributes {
            m: Within<I32, 16, 16>,
            n: Within<I32, 16, 16>,
            k: WmmaDepth,
            subword_offset as "subwordOffset": Within<I32, 0, 1> = 0,
        }
        flags { unsigned_a as "unsignedA", unsigned_b as "unsignedB", clamp }
        inferred results { dest_d: WMMA_ACCUMULATOR }
        traits { Pure }
        rules { same_type(&["dest_c", "dest_d"]) }
        syntax: format(
            "custom<Sizes>($m, $n, $k) $source_a `*` $source_b `+` $dest_c attr-dict `:` type($source_a) `,` \
             type($source_b) `,` type($dest_c)"
        ).with(&[SIZES]),
        verify: verify::wmma,
    }

    /// `A * B + C` on RDNA, with a scale for each block of elements of the factors.
    op ScaledWMMA = "amdgpu.scaled_wmma" {
        operands {
            source_a: SCALED_WMMA_FACTOR,
            source_b: SCALED_WMMA_FACTOR,
            dest_c: SCALED_WMMA_ACCUMULATOR,
            scale_a: WMMA_SCALES,
            scale_b: WMMA_SCALES,
        }
        attributes {
            m: Size16Or32,
            n: Within<I32, 16, 16>,
            k: Within<I32, 128, 128>,
            a_first_scale_lane: FirstLane,
            b_first_scale_lane: FirstLane,
        }
        inferred results { dest_d: SCALED_WMMA_ACCUMULATOR }
        traits { Pure }
        rules { same_type(&["dest_c", "dest_d"]) }
        syntax: format(
            "custom<Sizes>($m, $n, $k) ` ` `(` $scale_a `*` $source_a `)` `*` `(` $scale_b `*` $source_b `)` `+` \
             $dest_c attr-dict `:` type($scale_a) `,` type($source_a) `,` type($scale_b) `,` type($source_b) `,` \
             type($dest_c)"
        ).with(&[SIZES]),
        verify: verify::scaled_wmma,
    }
}
