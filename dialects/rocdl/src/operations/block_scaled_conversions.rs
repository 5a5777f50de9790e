//! The conversions of 8, 16 or 32 floats at once that pick their scale from a word.

use marlstone_parser::prelude::*;

use crate::constraints::*;

/// Declares conversions that differ only in their types.
macro_rules! block_scaled_conversions {
    ($(#[doc = $doc:literal] $name:ident = $text:literal, $source:ident => $result:ident;)*) => {
        operations! {
            group rocdl_block_scaled_conversion_operations;

            $(#[doc = $doc] op $name = $text {
                operands { src: $source, scale: I32 }
                attributes { scale_sel as "scaleSel": I32 }
                inferred results { res: $result }
                traits { Pure }
                syntax: format("attr-dict $src `,` $scale `[` $scale_sel `]` `:` type($res)"),
            })*
        }
    };
}

block_scaled_conversions! {
    /// Widens 8 `bf8`s to `bf16`, with a scale picked from a word.
    CvtScalePk8Bf16Bf8 = "rocdl.cvt.scale.pk8.bf16.bf8", V2I32 => V8BF16;
    /// Widens 8 `fp4`s to `bf16`, with a scale picked from a word.
    CvtScalePk8Bf16Fp4 = "rocdl.cvt.scale.pk8.bf16.fp4", I32 => V8BF16;
    /// Widens 8 `fp8`s to `bf16`, with a scale picked from a word.
    CvtScalePk8Bf16Fp8 = "rocdl.cvt.scale.pk8.bf16.fp8", V2I32 => V8BF16;
    /// Widens 8 `bf8`s to `f16`, with a scale picked from a word.
    CvtScalePk8F16Bf8 = "rocdl.cvt.scale.pk8.f16.bf8", V2I32 => V8F16;
    /// Widens 8 `fp4`s to `f16`, with a scale picked from a word.
    CvtScalePk8F16Fp4 = "rocdl.cvt.scale.pk8.f16.fp4", I32 => V8F16;
    /// Widens 8 `fp8`s to `f16`, with a scale picked from a word.
    CvtScalePk8F16Fp8 = "rocdl.cvt.scale.pk8.f16.fp8", V2I32 => V8F16;
    /// Widens 8 `bf8`s to `f32`, with a scale picked from a word.
    CvtScalePk8F32Bf8 = "rocdl.cvt.scale.pk8.f32.bf8", V2I32 => V8F32;
    /// Widens 8 `fp4`s to `f32`, with a scale picked from a word.
    CvtScalePk8F32Fp4 = "rocdl.cvt.scale.pk8.f32.fp4", I32 => V8F32;
    /// Widens 8 `fp8`s to `f32`, with a scale picked from a word.
    CvtScalePk8F32Fp8 = "rocdl.cvt.scale.pk8.f32.fp8", V2I32 => V8F32;
    /// Widens 16 `bf6`s to `bf16`, with a scale picked from a word.
    CvtScalePk16Bf16Bf6 = "rocdl.cvt.scale.pk16.bf16.bf6", V3I32 => V16BF16;
    /// Widens 16 `fp6`s to `bf16`, with a scale picked from a word.
    CvtScalePk16Bf16Fp6 = "rocdl.cvt.scale.pk16.bf16.fp6", V3I32 => V16BF16;
    /// Widens 16 `bf6`s to `f16`, with a scale picked from a word.
    CvtScalePk16F16Bf6 = "rocdl.cvt.scale.pk16.f16.bf6", V3I32 => V16F16;
    /// Widens 16 `fp6`s to `f16`, with a scale picked from a word.
    CvtScalePk16F16Fp6 = "rocdl.cvt.scale.pk16.f16.fp6", V3I32 => V16F16;
    /// Widens 16 `bf6`s to `f32`, with a scale picked from a word.
    CvtScalePk16F32Bf6 = "rocdl.cvt.scale.pk16.f32.bf6", V3I32 => V16F32;
    /// Widens 16 `fp6`s to `f32`, with a scale picked from a word.
    CvtScalePk16F32Fp6 = "rocdl.cvt.scale.pk16.f32.fp6", V3I32 => V16F32;
}
