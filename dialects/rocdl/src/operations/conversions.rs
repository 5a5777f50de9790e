//! Conversions of one or two floats without a scale. A name gives the target's format first.
//!
//! `fp8` is E4M3, `bf8` is E5M2, `fp6` is E2M3, `bf6` is E3M2 and `fp4` is E2M1. They travel packed in words.

use marlstone_llvm::constraints::*;
use marlstone_parser::prelude::*;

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
}
