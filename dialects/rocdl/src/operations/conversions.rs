//! Conversions of one or two floats. A name gives the target's format first.
//!
//! `fp8` is E4M3, `bf8` is E5M2, `fp6` is E2M3, `bf6` is E3M2 and `fp4` is E2M1. They travel packed in words.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group rocdl_conversion_operations;

    /// Rounds two `f32`s towards zero, to a pair of `f16`s.
    op CvtPkRtz = "rocdl.cvt.pkrtz" {
        operands { src_a: F32, src_b: F32 }
        results { res: TYPE }
        traits { Pure }
        syntax: format("attr-dict $src_a `,` $src_b `:` type($res)"),
    }

    family {
        operands { src_a: I32 }
        attributes { byte_sel as "byteSel": I32 }
        results { res: TYPE }
        traits { Pure }
        syntax: format("attr-dict $src_a `[` $byte_sel `]` `:` type($res)"),
    } for {
        /// Widens one `bf8` to `f32`.
        op CvtF32Bf8 = "rocdl.cvt.f32.bf8";
        /// Widens one `fp8` to `f32`.
        op CvtF32Fp8 = "rocdl.cvt.f32.fp8";
    }

    family {
        operands { src: I32 }
        attributes { word_sel as "wordSel": Bool }
        results { res: TYPE }
        traits { Pure }
        syntax: format("attr-dict $src `[` $word_sel `]` `:` type($res)"),
    } for {
        /// Widens two `fp8`s to `f32`.
        op CvtPkF32Fp8 = "rocdl.cvt.pk.f32.fp8";
        /// Widens two `bf8`s to `f32`.
        op CvtPkF32Bf8 = "rocdl.cvt.pk.f32.bf8";
    }

    family {
        operands { src_a: F32, src_b: F32, old: I32 }
        attributes { word_sel as "wordSel": Bool }
        results { res: TYPE }
        traits { Pure }
        syntax: format("attr-dict $src_a `,` $src_b `->` $old `[` $word_sel `]` `:` type($res)"),
    } for {
        /// Rounds two `f32`s to `bf8`.
        op CvtPkBf8F32 = "rocdl.cvt.pk.bf8.f32";
        /// Rounds two `f32`s to `fp8`.
        op CvtPkFp8F32 = "rocdl.cvt.pk.fp8.f32";
    }

    family {
        operands { src_a: F32, src_b: I32, old: I32 }
        attributes { byte_sel as "byteSel": I32 }
        results { res: TYPE }
        traits { Pure }
        syntax: format("attr-dict $src_a `,` $src_b `->` $old `[` $byte_sel `]` `:` type($res)"),
    } for {
        /// Rounds one `f32` to `bf8`, by random bits.
        op CvtSrBf8F32 = "rocdl.cvt.sr.bf8.f32";
        /// Rounds one `f32` to `fp8`, by random bits.
        op CvtSrFp8F32 = "rocdl.cvt.sr.fp8.f32";
    }

    family {
        operands { old_vdst: V2F16, src: I32, scale: F32 }
        attributes { src_sel_index as "srcSelIndex": I32, dst_lo_hi_sel as "dstLoHiSel": Bool }
        inferred results { res: V2F16 }
        traits { Pure }
        syntax: format(
            "attr-dict $src `[` $src_sel_index `]` `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"
        ),
    } for {
        /// Widens one `bf8` to `f16`, with a scale.
        op CvtScalef32F16Bf8 = "rocdl.cvt.scalef32.f16.bf8";
        /// Widens one `fp8` to `f16`, with a scale.
        op CvtScalef32F16Fp8 = "rocdl.cvt.scalef32.f16.fp8";
    }

    family {
        operands { src: I32, scale: F32 }
        attributes { src_sel_index as "srcSelIndex": I32 }
        inferred results { res: F32 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_sel_index `]` `,` $scale `:` type($res)"),
    } for {
        /// Widens one `bf8` to `f32`, with a scale.
        op CvtScalef32F32Bf8 = "rocdl.cvt.scalef32.f32.bf8";
        /// Widens one `fp8` to `f32`, with a scale.
        op CvtScalef32F32Fp8 = "rocdl.cvt.scalef32.f32.fp8";
    }

    family {
        operands { old_vdst: V2I16, src0: F32, src1: F32, scale: F32 }
        attributes { dst_lo_hi_sel as "dstLoHiSel": Bool }
        inferred results { res: V2I16 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $src1 `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"),
    } for {
        /// Scales two `f32`s and rounds them to `bf8`.
        op CvtScalef32PkBf8F32 = "rocdl.cvt.scalef32.pk.bf8.f32";
        /// Scales two `f32`s and rounds them to `fp8`.
        op CvtScalef32PkFp8F32 = "rocdl.cvt.scalef32.pk.fp8.f32";
    }

    family {
        operands { old_vdst: V2I16, src0: V2BF16, scale: F32 }
        attributes { dst_lo_hi_sel as "dstLoHiSel": Bool }
        inferred results { res: V2I16 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"),
    } for {
        /// Scales two `bf16`s and rounds them to `bf8`.
        op CvtScalef32PkBf8Bf16 = "rocdl.cvt.scalef32.pk.bf8.bf16";
        /// Scales two `bf16`s and rounds them to `fp8`.
        op CvtScalef32PkFp8Bf16 = "rocdl.cvt.scalef32.pk.fp8.bf16";
    }

    family {
        operands { old_vdst: V2I16, src0: V2F16, scale: F32 }
        attributes { dst_lo_hi_sel as "dstLoHiSel": Bool }
        inferred results { res: V2I16 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"),
    } for {
        /// Scales two `f16`s and rounds them to `bf8`.
        op CvtScalef32PkBf8F16 = "rocdl.cvt.scalef32.pk.bf8.f16";
        /// Scales two `f16`s and rounds them to `fp8`.
        op CvtScalef32PkFp8F16 = "rocdl.cvt.scalef32.pk.fp8.f16";
    }

    family {
        operands { src: I32, scale: F32 }
        attributes { src_lo_hi_sel as "srcLoHiSel": Bool }
        inferred results { res: V2BF16 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_lo_hi_sel `]` `,` $scale `:` type($res)"),
    } for {
        /// Widens two `bf8`s to `bf16`, with a scale.
        op CvtScalef32PkBf16Bf8 = "rocdl.cvt.scalef32.pk.bf16.bf8";
        /// Widens two `fp8`s to `bf16`, with a scale.
        op CvtScalef32PkBf16Fp8 = "rocdl.cvt.scalef32.pk.bf16.fp8";
    }

    family {
        operands { src: I32, scale: F32 }
        attributes { src_lo_hi_sel as "srcLoHiSel": Bool }
        inferred results { res: V2F16 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_lo_hi_sel `]` `,` $scale `:` type($res)"),
    } for {
        /// Widens two `bf8`s to `f16`, with a scale.
        op CvtScalef32PkF16Bf8 = "rocdl.cvt.scalef32.pk.f16.bf8";
        /// Widens two `fp8`s to `f16`, with a scale.
        op CvtScalef32PkF16Fp8 = "rocdl.cvt.scalef32.pk.f16.fp8";
    }

    family {
        operands { src: I32, scale: F32 }
        attributes { src_lo_hi_sel as "srcLoHiSel": Bool }
        inferred results { res: V2F32 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_lo_hi_sel `]` `,` $scale `:` type($res)"),
    } for {
        /// Widens two `bf8`s to `f32`, with a scale.
        op CvtScalef32PkF32Bf8 = "rocdl.cvt.scalef32.pk.f32.bf8";
        /// Widens two `fp8`s to `f32`, with a scale.
        op CvtScalef32PkF32Fp8 = "rocdl.cvt.scalef32.pk.f32.fp8";
    }

    family {
        operands { old_vdst: I32, src0: BF16, seed: I32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        /// Scales one `bf16` and rounds it to `bf8`, by random bits.
        op CvtScalef32SrBf8Bf16 = "rocdl.cvt.scalef32.sr.bf8.bf16";
        /// Scales one `bf16` and rounds it to `fp8`, by random bits.
        op CvtScalef32SrFp8Bf16 = "rocdl.cvt.scalef32.sr.fp8.bf16";
    }

    family {
        operands { old_vdst: I32, src0: F16, seed: I32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        /// Scales one `f16` and rounds it to `bf8`, by random bits.
        op CvtScalef32SrBf8F16 = "rocdl.cvt.scalef32.sr.bf8.f16";
        /// Scales one `f16` and rounds it to `fp8`, by random bits.
        op CvtScalef32SrFp8F16 = "rocdl.cvt.scalef32.sr.fp8.f16";
    }

    family {
        operands { old_vdst: I32, src0: F32, seed: I32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        /// Scales one `f32` and rounds it to `bf8`, by random bits.
        op CvtScalef32SrBf8F32 = "rocdl.cvt.scalef32.sr.bf8.f32";
        /// Scales one `f32` and rounds it to `fp8`, by random bits.
        op CvtScalef32SrFp8F32 = "rocdl.cvt.scalef32.sr.fp8.f32";
    }

    /// Scales two `bf16`s and rounds them to `fp4`.
    op CvtScalef32PkFp4Bf16 = "rocdl.cvt.scalef32.pk.fp4.bf16" {
        operands { old_vdst: I32, src: V2BF16, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    }

    /// Scales two `f16`s and rounds them to `fp4`.
    op CvtScalef32PkFp4F16 = "rocdl.cvt.scalef32.pk.fp4.f16" {
        operands { old_vdst: I32, src: V2F16, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    }

    /// Scales two `bf16`s and rounds them to `fp4`, by random bits.
    op CvtScalef32SrPkFp4Bf16 = "rocdl.cvt.scalef32.sr.pk.fp4.bf16" {
        operands { old_vdst: I32, src: V2BF16, seed: I32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    }

    /// Scales two `f16`s and rounds them to `fp4`, by random bits.
    op CvtScalef32SrPkFp4F16 = "rocdl.cvt.scalef32.sr.pk.fp4.f16" {
        operands { old_vdst: I32, src: V2F16, seed: I32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    }

    /// Scales two `f32`s and rounds them to `fp4`, by random bits.
    op CvtScalef32SrPkFp4F32 = "rocdl.cvt.scalef32.sr.pk.fp4.f32" {
        operands { old_vdst: I32, src: V2F32, seed: I32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    }

    /// Widens two `fp4`s to `bf16`, with a scale.
    op CvtScalef32PkBf16Fp4 = "rocdl.cvt.scalef32.pk.bf16.fp4" {
        operands { src: I32, scale: F32 }
        attributes { src_sel_index as "srcSelIndex": I32 }
        inferred results { res: V2BF16 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_sel_index `]` `,` $scale `:` type($res)"),
    }

    /// Widens two `fp4`s to `f16`, with a scale.
    op CvtScalef32PkF16Fp4 = "rocdl.cvt.scalef32.pk.f16.fp4" {
        operands { src: I32, scale: F32 }
        attributes { src_sel_index as "srcSelIndex": I32 }
        inferred results { res: V2F16 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_sel_index `]` `,` $scale `:` type($res)"),
    }

    /// Widens two `fp4`s to `f32`, with a scale.
    op CvtScalef32PkF32Fp4 = "rocdl.cvt.scalef32.pk.f32.fp4" {
        operands { src: I32, scale: F32 }
        attributes { src_sel_index as "srcSelIndex": I32 }
        inferred results { res: V2F32 }
        traits { Pure }
        syntax: format("attr-dict $src `[` $src_sel_index `]` `,` $scale `:` type($res)"),
    }

    /// Scales two `f32`s and rounds them to `fp4`.
    op CvtScalef32PkFp4F32 = "rocdl.cvt.scalef32.pk.fp4.f32" {
        operands { old_vdst: I32, src0: F32, src1: F32, scale: F32 }
        attributes { dst_sel_index as "dstSelIndex": I32 }
        inferred results { res: I32 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $src1 `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    }
}
