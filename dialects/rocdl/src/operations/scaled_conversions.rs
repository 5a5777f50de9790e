//! The conversions of 8, 16 or 32 floats at once with an `f32` as their scale.

use marlstone_parser::prelude::*;

use crate::constraints::*;

/// Declares conversions that differ only in their types.
macro_rules! scaled_conversions {
    ($(#[doc = $doc:literal] $name:ident = $text:literal, $source:ident => $result:ident;)*) => {
        operations! {
            group rocdl_scaled_conversion_operations;

            $(#[doc = $doc] op $name = $text {
                operands { src: $source, scale: F32 }
                inferred results { res: $result }
                traits { Pure }
                syntax: format("attr-dict $src `,` $scale `:` type($res)"),
            })*
        }
    };
}

scaled_conversions! {
    /// Scales 8 `bf16`s and rounds them to `bf8`.
    CvtScalef32Pk8Bf8Bf16 = "rocdl.cvt.scalef32.pk8.bf8.bf16", V8BF16 => V2I32;
    /// Scales 8 `f16`s and rounds them to `bf8`.
    CvtScalef32Pk8Bf8F16 = "rocdl.cvt.scalef32.pk8.bf8.f16", V8F16 => V2I32;
    /// Scales 8 `f32`s and rounds them to `bf8`.
    CvtScalef32Pk8Bf8F32 = "rocdl.cvt.scalef32.pk8.bf8.f32", V8F32 => V2I32;
    /// Scales 8 `bf16`s and rounds them to `fp4`.
    CvtScalef32Pk8Fp4Bf16 = "rocdl.cvt.scalef32.pk8.fp4.bf16", V8BF16 => I32;
    /// Scales 8 `f16`s and rounds them to `fp4`.
    CvtScalef32Pk8Fp4F16 = "rocdl.cvt.scalef32.pk8.fp4.f16", V8F16 => I32;
    /// Scales 8 `f32`s and rounds them to `fp4`.
    CvtScalef32Pk8Fp4F32 = "rocdl.cvt.scalef32.pk8.fp4.f32", V8F32 => I32;
    /// Scales 8 `bf16`s and rounds them to `fp8`.
    CvtScalef32Pk8Fp8Bf16 = "rocdl.cvt.scalef32.pk8.fp8.bf16", V8BF16 => V2I32;
    /// Scales 8 `f16`s and rounds them to `fp8`.
    CvtScalef32Pk8Fp8F16 = "rocdl.cvt.scalef32.pk8.fp8.f16", V8F16 => V2I32;
    /// Scales 8 `f32`s and rounds them to `fp8`.
    CvtScalef32Pk8Fp8F32 = "rocdl.cvt.scalef32.pk8.fp8.f32", V8F32 => V2I32;
    /// Scales 16 `bf16`s and rounds them to `bf6`.
    CvtScalef32Pk16Bf6Bf16 = "rocdl.cvt.scalef32.pk16.bf6.bf16", V16BF16 => V3I32;
    /// Scales 16 `f16`s and rounds them to `bf6`.
    CvtScalef32Pk16Bf6F16 = "rocdl.cvt.scalef32.pk16.bf6.f16", V16F16 => V3I32;
    /// Scales 16 `f32`s and rounds them to `bf6`.
    CvtScalef32Pk16Bf6F32 = "rocdl.cvt.scalef32.pk16.bf6.f32", V16F32 => V3I32;
    /// Scales 16 `bf16`s and rounds them to `fp6`.
    CvtScalef32Pk16Fp6Bf16 = "rocdl.cvt.scalef32.pk16.fp6.bf16", V16BF16 => V3I32;
    /// Scales 16 `f16`s and rounds them to `fp6`.
    CvtScalef32Pk16Fp6F16 = "rocdl.cvt.scalef32.pk16.fp6.f16", V16F16 => V3I32;
    /// Scales 16 `f32`s and rounds them to `fp6`.
    CvtScalef32Pk16Fp6F32 = "rocdl.cvt.scalef32.pk16.fp6.f32", V16F32 => V3I32;
    /// Scales 32 `bf16`s and rounds them to `bf6`.
    CvtScalef32Pk32Bf6Bf16 = "rocdl.cvt.scalef32.pk32.bf6.bf16", V32BF16 => V6I32;
    /// Scales 32 `f16`s and rounds them to `bf6`.
    CvtScalef32Pk32Bf6F16 = "rocdl.cvt.scalef32.pk32.bf6.f16", V32F16 => V6I32;
    /// Scales 32 `bf16`s and rounds them to `fp6`.
    CvtScalef32Pk32Fp6Bf16 = "rocdl.cvt.scalef32.pk32.fp6.bf16", V32BF16 => V6I32;
    /// Scales 32 `f16`s and rounds them to `fp6`.
    CvtScalef32Pk32Fp6F16 = "rocdl.cvt.scalef32.pk32.fp6.f16", V32F16 => V6I32;
    /// Widens 32 `bf6`s to `bf16`, with a scale.
    CvtScalef32Pk32Bf16Bf6 = "rocdl.cvt.scalef32.pk32.bf16.bf6", V6I32 => V32BF16;
    /// Widens 32 `fp6`s to `bf16`, with a scale.
    CvtScalef32Pk32Bf16Fp6 = "rocdl.cvt.scalef32.pk32.bf16.fp6", V6I32 => V32BF16;
    /// Widens 32 `bf6`s to `f16`, with a scale.
    CvtScalef32Pk32F16Bf6 = "rocdl.cvt.scalef32.pk32.f16.bf6", V6I32 => V32F16;
    /// Widens 32 `fp6`s to `f16`, with a scale.
    CvtScalef32Pk32F16Fp6 = "rocdl.cvt.scalef32.pk32.f16.fp6", V6I32 => V32F16;
    /// Widens 32 `bf6`s to `f32`, with a scale.
    CvtScalef32Pk32F32Bf6 = "rocdl.cvt.scalef32.pk32.f32.bf6", V6I32 => V32F32;
    /// Widens 32 `fp6`s to `f32`, with a scale.
    CvtScalef32Pk32F32Fp6 = "rocdl.cvt.scalef32.pk32.f32.fp6", V6I32 => V32F32;
}
