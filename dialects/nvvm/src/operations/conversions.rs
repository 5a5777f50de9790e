//! Conversions between floats. Those narrower than 16 bits travel packed in integers.

use marlstone_parser::prelude::*;

use crate::{RequiresChip, attributes::*, constraints::*, verify};

operations! {
    group nvvm_conversion_operations;

    /// Rounds an `f32` to the bits of a `tf32`.
    op ConvertFloatToTF32 = "nvvm.convert.float.to.tf32" {
        operands { src: F32 }
        attributes { rnd: Rounding = Rounding::None, sat: Saturation = Saturation::None, relu: Bool = false }
        inferred results { res: I32 }
        syntax: format("$src attr-dict"),
        verify: verify::to_tf32,
    }

    /// Packs two `f32`s as 4-bit floats.
    op ConvertF32x2ToF4x2 = "nvvm.convert.f32x2.to.f4x2" {
        operands { a: F32, b: F32 }
        attributes { relu: Bool = false, dst_ty as "dstTy": AnyType }
        inferred results { dst: I8 }
        syntax: format("$a `,` $b attr-dict `:` type($dst) `(` $dst_ty `)`"),
        verify: verify::packs_f4,
    }

    /// Packs two `f32`s as 6-bit floats, one in each byte.
    op ConvertF32x2ToF6x2 = "nvvm.convert.f32x2.to.f6x2" {
        operands { a: F32, b: F32 }
        attributes { relu: Bool = false, dst_ty as "dstTy": AnyType }
        results { dst: BYTE_PAIR }
        syntax: format("$a `,` $b attr-dict `:` type($dst) `(` $dst_ty `)`"),
        verify: verify::packs_f6,
    }

    /// Packs two `f32`s as 8-bit floats.
    op ConvertF32x2ToF8x2 = "nvvm.convert.f32x2.to.f8x2" {
        operands { a: F32, b: F32 }
        attributes {
            rnd: Rounding = Rounding::None,
            sat: Saturation = Saturation::None,
            relu: Bool = false,
            dst_ty as "dstTy": AnyType,
        }
        results { dst: BYTE_PAIR }
        syntax: format("$a `,` $b attr-dict `:` type($dst) `(` $dst_ty `)`"),
        verify: verify::f32_pair_to_f8,
    }

    /// Packs two `f16`s as 8-bit floats.
    op ConvertF16x2ToF8x2 = "nvvm.convert.f16x2.to.f8x2" {
        operands { a: TWO_F16 }
        attributes { relu: Bool = false, dst_ty as "dstTy": AnyType }
        results { dst: BYTE_PAIR }
        syntax: format("$a attr-dict `:` type($a) `->` type($dst) `(` $dst_ty `)`"),
        verify: verify::packs_f8,
    }

    /// Packs two `bf16`s as 8-bit powers of two.
    op ConvertBF16x2ToF8x2 = "nvvm.convert.bf16x2.to.f8x2" {
        operands { a: TWO_BF16 }
        attributes { rnd: Rounding = Rounding::None, sat: Saturation = Saturation::None, dst_ty as "dstTy": AnyType }
        results { dst: BYTE_PAIR }
        syntax: format("$a attr-dict `:` type($a) `->` type($dst) `(` $dst_ty `)`"),
        verify: verify::bf16_pair_to_f8,
    }

    /// Widens two 8-bit floats to `f16`.
    op ConvertF8x2ToF16x2 = "nvvm.convert.f8x2.to.f16x2" {
        operands { src: TWO_I8 }
        attributes { relu: Bool = false, src_type as "srcType": AnyType }
        results { dst: TWO_F16 }
        syntax: format("$src attr-dict `:` type($src) `(` $src_type `)` `->` type($dst)"),
        verify: verify::packs_f8,
    }

    /// Widens two 8-bit powers of two to `bf16`.
    op ConvertF8x2ToBF16x2 = "nvvm.convert.f8x2.to.bf16x2" {
        operands { src: TWO_I8 }
        attributes { src_type as "srcType": AnyType }
        results { dst: TWO_BF16 }
        syntax: format("$src attr-dict `:` type($src) `(` $src_type `)` `->` type($dst)"),
        verify: verify::packs_powers_of_two,
    }

    /// Widens two 6-bit floats to `f16`.
    op ConvertF6x2ToF16x2 = "nvvm.convert.f6x2.to.f16x2" {
        operands { src: TWO_I8 }
        attributes { relu: Bool = false, src_type as "srcType": AnyType }
        results { dst: TWO_F16 }
        syntax: format("$src attr-dict `:` type($src) `(` $src_type `)` `->` type($dst)"),
        verify: verify::packs_f6,
    }

    /// Widens two 4-bit floats to `f16`.
    op ConvertF4x2ToF16x2 = "nvvm.convert.f4x2.to.f16x2" {
        operands { src: I8 }
        attributes { relu: Bool = false, src_type as "srcType": AnyType }
        results { dst: TWO_F16 }
        syntax: format("$src attr-dict `:` type($src) `(` $src_type `)` `->` type($dst)"),
        verify: verify::packs_f4,
    }

    /// Rounds two `f32`s to `f16`.
    op ConvertF32x2ToF16x2 = "nvvm.convert.f32x2.to.f16x2" {
        operands { src_hi: F32, src_lo: F32, random_bits?: I32 }
        attributes { rnd: Rounding = Rounding::None, sat: Saturation = Saturation::None, relu: Bool = false }
        results { dst: TWO_F16 }
        traits { Pure }
        syntax: format("$src_hi `,` $src_lo (`,` $random_bits^)? attr-dict `:` type($dst)"),
        verify: verify::to_half_pair,
    }

    /// Rounds two `f32`s to `bf16`.
    op ConvertF32x2ToBF16x2 = "nvvm.convert.f32x2.to.bf16x2" {
        operands { src_hi: F32, src_lo: F32, random_bits?: I32 }
        attributes { rnd: Rounding = Rounding::None, sat: Saturation = Saturation::None, relu: Bool = false }
        results { dst: TWO_BF16 }
        traits { Pure }
        syntax: format("$src_hi `,` $src_lo (`,` $random_bits^)? attr-dict `:` type($dst)"),
        verify: verify::to_half_pair,
    }

    /// Packs four `f32`s as 8-bit floats, rounding by random bits.
    op ConvertF32x4ToF8x4 = "nvvm.convert.f32x4.to.f8x4" {
        operands { src: FOUR_F32, rbits: I32 }
        attributes { relu: Bool = false, dst_ty as "dstTy": AnyType }
        results { dst: FOUR_I8 }
        traits { Pure }
        implements { RequiresChip::OneOf(&[100, 103]) }
        syntax: format("$src `,` $rbits attr-dict `:` type($src) `->` type($dst) `(` $dst_ty `)`"),
        verify: verify::packs_f8,
    }

    /// Packs four `f32`s as 6-bit floats, rounding by random bits.
    op ConvertF32x4ToF6x4 = "nvvm.convert.f32x4.to.f6x4" {
        operands { src: FOUR_F32, rbits: I32 }
        attributes { relu: Bool = false, dst_ty as "dstTy": AnyType }
        results { dst: FOUR_I8 }
        traits { Pure }
        implements { RequiresChip::OneOf(&[100, 103]) }
        syntax: format("$src `,` $rbits attr-dict `:` type($src) `->` type($dst) `(` $dst_ty `)`"),
        verify: verify::packs_f6,
    }

    /// Packs four `f32`s as 4-bit floats, rounding by random bits.
    op ConvertF32x4ToF4x4 = "nvvm.convert.f32x4.to.f4x4" {
        operands { src: FOUR_F32, rbits: I32 }
        attributes { relu: Bool = false, dst_ty as "dstTy": AnyType }
        inferred results { dst: I16 }
        traits { Pure }
        implements { RequiresChip::OneOf(&[100, 103]) }
        syntax: format("$src `,` $rbits attr-dict `:` type($src) `->` type($dst) `(` $dst_ty `)`"),
        verify: verify::packs_f4,
    }
}
