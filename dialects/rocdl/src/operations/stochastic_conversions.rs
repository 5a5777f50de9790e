//! The conversions of 8, 16 or 32 floats at once that round by random bits.

use marlstone_parser::prelude::*;

use crate::constraints::*;

/// Declares conversions that differ only in their types.
macro_rules! stochastic_conversions {
    ($(#[doc = $doc:literal] $name:ident = $text:literal, $source:ident => $result:ident;)*) => {
        operations! {
            group rocdl_stochastic_conversion_operations;

            $(#[doc = $doc] op $name = $text {
                operands { src: $source, seed: I32, scale: F32 }
                inferred results { res: $result }
                traits { Pure }
                syntax: format("attr-dict $src `,` $seed `,` $scale `:` type($res)"),
            })*
        }
    };
}

stochastic_conversions! {
    /// Scales 8 `bf16`s and rounds them to `bf8`, by random bits.
    CvtScalef32SrPk8Bf8Bf16 = "rocdl.cvt.scalef32.sr.pk8.bf8.bf16", V8BF16 => V2I32;
    /// Scales 8 `f16`s and rounds them to `bf8`, by random bits.
    CvtScalef32SrPk8Bf8F16 = "rocdl.cvt.scalef32.sr.pk8.bf8.f16", V8F16 => V2I32;
    /// Scales 8 `f32`s and rounds them to `bf8`, by random bits.
    CvtScalef32SrPk8Bf8F32 = "rocdl.cvt.scalef32.sr.pk8.bf8.f32", V8F32 => V2I32;
    /// Scales 8 `bf16`s and rounds them to `fp4`, by random bits.
    CvtScalef32SrPk8Fp4Bf16 = "rocdl.cvt.scalef32.sr.pk8.fp4.bf16", V8BF16 => I32;
    /// Scales 8 `f16`s and rounds them to `fp4`, by random bits.
    CvtScalef32SrPk8Fp4F16 = "rocdl.cvt.scalef32.sr.pk8.fp4.f16", V8F16 => I32;
    /// Scales 8 `f32`s and rounds them to `fp4`, by random bits.
    CvtScalef32SrPk8Fp4F32 = "rocdl.cvt.scalef32.sr.pk8.fp4.f32", V8F32 => I32;
    /// Scales 8 `bf16`s and rounds them to `fp8`, by random bits.
    CvtScalef32SrPk8Fp8Bf16 = "rocdl.cvt.scalef32.sr.pk8.fp8.bf16", V8BF16 => V2I32;
    /// Scales 8 `f16`s and rounds them to `fp8`, by random bits.
    CvtScalef32SrPk8Fp8F16 = "rocdl.cvt.scalef32.sr.pk8.fp8.f16", V8F16 => V2I32;
    /// Scales 8 `f32`s and rounds them to `fp8`, by random bits.
    CvtScalef32SrPk8Fp8F32 = "rocdl.cvt.scalef32.sr.pk8.fp8.f32", V8F32 => V2I32;
    /// Scales 16 `bf16`s and rounds them to `bf6`, by random bits.
    CvtScalef32SrPk16Bf6Bf16 = "rocdl.cvt.scalef32.sr.pk16.bf6.bf16", V16BF16 => V3I32;
    /// Scales 16 `f16`s and rounds them to `bf6`, by random bits.
    CvtScalef32SrPk16Bf6F16 = "rocdl.cvt.scalef32.sr.pk16.bf6.f16", V16F16 => V3I32;
    /// Scales 16 `f32`s and rounds them to `bf6`, by random bits.
    CvtScalef32SrPk16Bf6F32 = "rocdl.cvt.scalef32.sr.pk16.bf6.f32", V16F32 => V3I32;
    /// Scales 16 `bf16`s and rounds them to `fp6`, by random bits.
    CvtScalef32SrPk16Fp6Bf16 = "rocdl.cvt.scalef32.sr.pk16.fp6.bf16", V16BF16 => V3I32;
    /// Scales 16 `f16`s and rounds them to `fp6`, by random bits.
    CvtScalef32SrPk16Fp6F16 = "rocdl.cvt.scalef32.sr.pk16.fp6.f16", V16F16 => V3I32;
    /// Scales 16 `f32`s and rounds them to `fp6`, by random bits.
    CvtScalef32SrPk16Fp6F32 = "rocdl.cvt.scalef32.sr.pk16.fp6.f32", V16F32 => V3I32;
    /// Scales 32 `bf16`s and rounds them to `bf6`, by random bits.
    CvtScalef32SrPk32Bf6Bf16 = "rocdl.cvt.scalef32.sr.pk32.bf6.bf16", V32BF16 => V6I32;
    /// Scales 32 `f16`s and rounds them to `bf6`, by random bits.
    CvtScalef32SrPk32Bf6F16 = "rocdl.cvt.scalef32.sr.pk32.bf6.f16", V32F16 => V6I32;
    /// Scales 32 `f32`s and rounds them to `bf6`, by random bits.
    CvtScalef32SrPk32Bf6F32 = "rocdl.cvt.scalef32.sr.pk32.bf6.f32", V32F32 => V6I32;
    /// Scales 32 `bf16`s and rounds them to `fp6`, by random bits.
    CvtScalef32SrPk32Fp6Bf16 = "rocdl.cvt.scalef32.sr.pk32.fp6.bf16", V32BF16 => V6I32;
    /// Scales 32 `f16`s and rounds them to `fp6`, by random bits.
    CvtScalef32SrPk32Fp6F16 = "rocdl.cvt.scalef32.sr.pk32.fp6.f16", V32F16 => V6I32;
    /// Scales 32 `f32`s and rounds them to `fp6`, by random bits.
    CvtScalef32SrPk32Fp6F32 = "rocdl.cvt.scalef32.sr.pk32.fp6.f32", V32F32 => V6I32;
}
