//! The conversions of one or two floats with an `f32` as their scale. An attribute selects a part of the packed word.

use marlstone_parser::prelude::*;

use crate::constraints::*;

/// Declares conversions by the attributes and the format that they share, and then by their signature.
macro_rules! small_scaled_conversions {
    ($(
        shared { attributes $attributes:tt syntax: format $format:tt, }
        for { $(family ($($operands:tt)*) -> $result:ident $members:tt)* }
    )*) => {
        operations! {
            group rocdl_small_scaled_conversion_operations;

            $($(family {
                operands { $($operands)* }
                attributes $attributes
                inferred results { res: $result }
                traits { Pure }
                syntax: format $format,
            } for $members)*)*
        }
    };
}

small_scaled_conversions! {
    shared {
        attributes { src_sel_index as "srcSelIndex": I32, dst_lo_hi_sel as "dstLoHiSel": Bool }
        syntax: format(
            "attr-dict $src `[` $src_sel_index `]` `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"
        ),
    } for {
        family (old_vdst: V2F16, src: I32, scale: F32) -> V2F16 {
            /// Widens one `bf8` to `f16`, with a scale.
            op CvtScalef32F16Bf8 = "rocdl.cvt.scalef32.f16.bf8";
            /// Widens one `fp8` to `f16`, with a scale.
            op CvtScalef32F16Fp8 = "rocdl.cvt.scalef32.f16.fp8";
        }
    }

    shared {
        attributes { src_sel_index as "srcSelIndex": I32 }
        syntax: format("attr-dict $src `[` $src_sel_index `]` `,` $scale `:` type($res)"),
    } for {
        family (src: I32, scale: F32) -> F32 {
            /// Widens one `bf8` to `f32`, with a scale.
            op CvtScalef32F32Bf8 = "rocdl.cvt.scalef32.f32.bf8";
            /// Widens one `fp8` to `f32`, with a scale.
            op CvtScalef32F32Fp8 = "rocdl.cvt.scalef32.f32.fp8";
        }

        family (src: I32, scale: F32) -> V2BF16 {
            /// Widens two `fp4`s to `bf16`, with a scale.
            op CvtScalef32PkBf16Fp4 = "rocdl.cvt.scalef32.pk.bf16.fp4";
        }

        family (src: I32, scale: F32) -> V2F16 {
            /// Widens two `fp4`s to `f16`, with a scale.
            op CvtScalef32PkF16Fp4 = "rocdl.cvt.scalef32.pk.f16.fp4";
        }

        family (src: I32, scale: F32) -> V2F32 {
            /// Widens two `fp4`s to `f32`, with a scale.
            op CvtScalef32PkF32Fp4 = "rocdl.cvt.scalef32.pk.f32.fp4";
        }
    }

    shared {
        attributes { dst_lo_hi_sel as "dstLoHiSel": Bool }
        syntax: format("attr-dict $src0 `,` $src1 `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"),
    } for {
        family (old_vdst: V2I16, src0: F32, src1: F32, scale: F32) -> V2I16 {
            /// Scales two `f32`s and rounds them to `bf8`.
            op CvtScalef32PkBf8F32 = "rocdl.cvt.scalef32.pk.bf8.f32";
            /// Scales two `f32`s and rounds them to `fp8`.
            op CvtScalef32PkFp8F32 = "rocdl.cvt.scalef32.pk.fp8.f32";
        }
    }

    shared {
        attributes { dst_lo_hi_sel as "dstLoHiSel": Bool }
        syntax: format("attr-dict $src0 `,` $scale `->` $old_vdst `[` $dst_lo_hi_sel `]` `:` type($res)"),
    } for {
        family (old_vdst: V2I16, src0: V2BF16, scale: F32) -> V2I16 {
            /// Scales two `bf16`s and rounds them to `bf8`.
            op CvtScalef32PkBf8Bf16 = "rocdl.cvt.scalef32.pk.bf8.bf16";
            /// Scales two `bf16`s and rounds them to `fp8`.
            op CvtScalef32PkFp8Bf16 = "rocdl.cvt.scalef32.pk.fp8.bf16";
        }

        family (old_vdst: V2I16, src0: V2F16, scale: F32) -> V2I16 {
            /// Scales two `f16`s and rounds them to `bf8`.
            op CvtScalef32PkBf8F16 = "rocdl.cvt.scalef32.pk.bf8.f16";
            /// Scales two `f16`s and rounds them to `fp8`.
            op CvtScalef32PkFp8F16 = "rocdl.cvt.scalef32.pk.fp8.f16";
        }
    }

    shared {
        attributes { src_lo_hi_sel as "srcLoHiSel": Bool }
        syntax: format("attr-dict $src `[` $src_lo_hi_sel `]` `,` $scale `:` type($res)"),
    } for {
        family (src: I32, scale: F32) -> V2BF16 {
            /// Widens two `bf8`s to `bf16`, with a scale.
            op CvtScalef32PkBf16Bf8 = "rocdl.cvt.scalef32.pk.bf16.bf8";
            /// Widens two `fp8`s to `bf16`, with a scale.
            op CvtScalef32PkBf16Fp8 = "rocdl.cvt.scalef32.pk.bf16.fp8";
        }

        family (src: I32, scale: F32) -> V2F16 {
            /// Widens two `bf8`s to `f16`, with a scale.
            op CvtScalef32PkF16Bf8 = "rocdl.cvt.scalef32.pk.f16.bf8";
            /// Widens two `fp8`s to `f16`, with a scale.
            op CvtScalef32PkF16Fp8 = "rocdl.cvt.scalef32.pk.f16.fp8";
        }

        family (src: I32, scale: F32) -> V2F32 {
            /// Widens two `bf8`s to `f32`, with a scale.
            op CvtScalef32PkF32Bf8 = "rocdl.cvt.scalef32.pk.f32.bf8";
            /// Widens two `fp8`s to `f32`, with a scale.
            op CvtScalef32PkF32Fp8 = "rocdl.cvt.scalef32.pk.f32.fp8";
        }
    }

    shared {
        attributes { dst_sel_index as "dstSelIndex": I32 }
        syntax: format("attr-dict $src0 `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        family (old_vdst: I32, src0: BF16, seed: I32, scale: F32) -> I32 {
            /// Scales one `bf16` and rounds it to `bf8`, by random bits.
            op CvtScalef32SrBf8Bf16 = "rocdl.cvt.scalef32.sr.bf8.bf16";
            /// Scales one `bf16` and rounds it to `fp8`, by random bits.
            op CvtScalef32SrFp8Bf16 = "rocdl.cvt.scalef32.sr.fp8.bf16";
        }

        family (old_vdst: I32, src0: F16, seed: I32, scale: F32) -> I32 {
            /// Scales one `f16` and rounds it to `bf8`, by random bits.
            op CvtScalef32SrBf8F16 = "rocdl.cvt.scalef32.sr.bf8.f16";
            /// Scales one `f16` and rounds it to `fp8`, by random bits.
            op CvtScalef32SrFp8F16 = "rocdl.cvt.scalef32.sr.fp8.f16";
        }

        family (old_vdst: I32, src0: F32, seed: I32, scale: F32) -> I32 {
            /// Scales one `f32` and rounds it to `bf8`, by random bits.
            op CvtScalef32SrBf8F32 = "rocdl.cvt.scalef32.sr.bf8.f32";
            /// Scales one `f32` and rounds it to `fp8`, by random bits.
            op CvtScalef32SrFp8F32 = "rocdl.cvt.scalef32.sr.fp8.f32";
        }
    }

    shared {
        attributes { dst_sel_index as "dstSelIndex": I32 }
        syntax: format("attr-dict $src `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        family (old_vdst: I32, src: V2BF16, scale: F32) -> I32 {
            /// Scales two `bf16`s and rounds them to `fp4`.
            op CvtScalef32PkFp4Bf16 = "rocdl.cvt.scalef32.pk.fp4.bf16";
        }

        family (old_vdst: I32, src: V2F16, scale: F32) -> I32 {
            /// Scales two `f16`s and rounds them to `fp4`.
            op CvtScalef32PkFp4F16 = "rocdl.cvt.scalef32.pk.fp4.f16";
        }
    }

    shared {
        attributes { dst_sel_index as "dstSelIndex": I32 }
        syntax: format("attr-dict $src `,` $seed `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        family (old_vdst: I32, src: V2BF16, seed: I32, scale: F32) -> I32 {
            /// Scales two `bf16`s and rounds them to `fp4`, by random bits.
            op CvtScalef32SrPkFp4Bf16 = "rocdl.cvt.scalef32.sr.pk.fp4.bf16";
        }

        family (old_vdst: I32, src: V2F16, seed: I32, scale: F32) -> I32 {
            /// Scales two `f16`s and rounds them to `fp4`, by random bits.
            op CvtScalef32SrPkFp4F16 = "rocdl.cvt.scalef32.sr.pk.fp4.f16";
        }

        family (old_vdst: I32, src: V2F32, seed: I32, scale: F32) -> I32 {
            /// Scales two `f32`s and rounds them to `fp4`, by random bits.
            op CvtScalef32SrPkFp4F32 = "rocdl.cvt.scalef32.sr.pk.fp4.f32";
        }
    }

    shared {
        attributes { dst_sel_index as "dstSelIndex": I32 }
        syntax: format("attr-dict $src0 `,` $src1 `,` $scale `->` $old_vdst `[` $dst_sel_index `]` `:` type($res)"),
    } for {
        family (old_vdst: I32, src0: F32, src1: F32, scale: F32) -> I32 {
            /// Scales two `f32`s and rounds them to `fp4`.
            op CvtScalef32PkFp4F32 = "rocdl.cvt.scalef32.pk.fp4.f32";
        }
    }
}
