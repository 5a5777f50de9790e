//! The conversions that interleave two vectors of 16 floats.

use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group rocdl_interleaving_conversion_operations;

    family {
        operands { src0: V16F32, src1: V16F32, scale: F32 }
        inferred results { res: V6I32 }
        traits { Pure }
        syntax: format("attr-dict $src0 `,` $src1 `,` $scale `:` type($res)"),
    } for {
        /// Scales twice 16 `f32`s and rounds them to `bf6`.
        op CvtScalef322xpk16Bf6F32 = "rocdl.cvt.scalef32.2xpk16.bf6.f32";
        /// Scales twice 16 `f32`s and rounds them to `fp6`.
        op CvtScalef322xpk16Fp6F32 = "rocdl.cvt.scalef32.2xpk16.fp6.f32";
    }
}
