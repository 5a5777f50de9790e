//! Matrix products on RDNA, `A * B + C`. A name gives the result's element, the sizes MxNxK and the factors' elements.

use marlstone_parser::prelude::*;

use crate::constraints::*;

operations! {
    group rocdl_wmma_operations;

    /// 16x16 `f16` times 16x16 `f16`, added to `f32`.
    op WmmaF3216x16x16F16 = "rocdl.wmma.f32.16x16x16.f16" {
        operands { a: F16S, b: F16S, c: F32S }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    family {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    } for {
        /// 16x16 `bf16` times 16x16 `bf16`, added to `f32`.
        op WmmaF3216x16x16Bf16 = "rocdl.wmma.f32.16x16x16.bf16";
        /// 16x16 `fp8` times 16x16 `fp8`, added to `f32`.
        op WmmaF3216x16x16Fp8Fp8 = "rocdl.wmma.f32.16x16x16.fp8_fp8";
        /// 16x16 `fp8` times 16x16 `bf8`, added to `f32`.
        op WmmaF3216x16x16Fp8Bf8 = "rocdl.wmma.f32.16x16x16.fp8_bf8";
        /// 16x16 `bf8` times 16x16 `bf8`, added to `f32`.
        op WmmaF3216x16x16Bf8Bf8 = "rocdl.wmma.f32.16x16x16.bf8_bf8";
        /// 16x16 `bf8` times 16x16 `fp8`, added to `f32`.
        op WmmaF3216x16x16Bf8Fp8 = "rocdl.wmma.f32.16x16x16.bf8_fp8";
    }

    /// 16x16 `f16` times 16x16 `f16`, added to `f16`.
    op WmmaF1616x16x16F16 = "rocdl.wmma.f16.16x16x16.f16" {
        operands { a: F16S, b: F16S, c: F16S }
        attributes { opsel: Bool = false }
        results { res: F16S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// 16x16 `bf16` times 16x16 `bf16`, added to `bf16`.
    op WmmaBf1616x16x16Bf16 = "rocdl.wmma.bf16.16x16x16.bf16" {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: ANY_INTEGERS }
        attributes { opsel: Bool = false }
        results { res: ANY_INTEGERS }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    family {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: ANY_INTEGERS }
        attributes { sign_a as "signA": Bool = false, sign_b as "signB": Bool = false, clamp: Bool = false }
        results { res: ANY_INTEGERS }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    } for {
        /// 16x16 8-bit integer times 16x16 8-bit integer, added to `i32`.
        op WmmaI3216x16x16Iu8 = "rocdl.wmma.i32.16x16x16.iu8";
        /// 16x16 4-bit integer times 16x16 4-bit integer, added to `i32`.
        op WmmaI3216x16x16Iu4 = "rocdl.wmma.i32.16x16x16.iu4";
        /// 16x32 4-bit integer times 32x16 4-bit integer, added to `i32`.
        op WmmaI3216x16x32Iu4 = "rocdl.wmma.i32.16x16x32.iu4";
    }

    /// 16x4 `f32` times 4x16 `f32`, added to `f32`.
    op WmmaF3216x16x4F32 = "rocdl.wmma.f32.16x16x4.f32" {
        operands { a: F32S, b: F32S, c: F32S }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            mod_c as "modC": I16 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// 16x32 `bf16` times 32x16 `bf16`, added to `f32`.
    op WmmaF3216x16x32Bf16 = "rocdl.wmma.f32.16x16x32.bf16" {
        operands { a: BF16S, b: BF16S, c: F32S }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            mod_c as "modC": I16 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// 16x32 `f16` times 32x16 `f16`, added to `f32`.
    op WmmaF3216x16x32F16 = "rocdl.wmma.f32.16x16x32.f16" {
        operands { a: F16S, b: F16S, c: F32S }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            mod_c as "modC": I16 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// 16x32 `f16` times 32x16 `f16`, added to `f16`.
    op WmmaF1616x16x32F16 = "rocdl.wmma.f16.16x16x32.f16" {
        operands { a: F16S, b: F16S, c: F16S }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            mod_c as "modC": I16 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F16S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// 16x32 `bf16` times 32x16 `bf16`, added to `bf16`.
    op WmmaBf1616x16x32Bf16 = "rocdl.wmma.bf16.16x16x32.bf16" {
        operands { a: BF16S, b: BF16S, c: BF16S }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            mod_c as "modC": I16 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: BF16S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// 16x32 `bf16` times 32x16 `bf16`, added to `f32` and rounded to `bf16`.
    op WmmaBf16f3216x16x32Bf16 = "rocdl.wmma.bf16f32.16x16x32.bf16" {
        operands { a: BF16S, b: BF16S, c: F32S }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            mod_c as "modC": I16 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: BF16S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    family {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S }
        attributes { mod_c as "modC": I16 = 0, reuse_a as "reuseA": Bool = false, reuse_b as "reuseB": Bool = false }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    } for {
        /// 16x64 `fp8` times 64x16 `fp8`, added to `f32`.
        op WmmaF3216x16x64Fp8Fp8 = "rocdl.wmma.f32.16x16x64.fp8_fp8";
        /// 16x64 `fp8` times 64x16 `bf8`, added to `f32`.
        op WmmaF3216x16x64Fp8Bf8 = "rocdl.wmma.f32.16x16x64.fp8_bf8";
        /// 16x64 `bf8` times 64x16 `fp8`, added to `f32`.
        op WmmaF3216x16x64Bf8Fp8 = "rocdl.wmma.f32.16x16x64.bf8_fp8";
        /// 16x64 `bf8` times 64x16 `bf8`, added to `f32`.
        op WmmaF3216x16x64Bf8Bf8 = "rocdl.wmma.f32.16x16x64.bf8_bf8";
        /// 16x128 `fp8` times 128x16 `fp8`, added to `f32`.
        op WmmaF3216x16x128Fp8Fp8 = "rocdl.wmma.f32.16x16x128.fp8_fp8";
        /// 16x128 `fp8` times 128x16 `bf8`, added to `f32`.
        op WmmaF3216x16x128Fp8Bf8 = "rocdl.wmma.f32.16x16x128.fp8_bf8";
        /// 16x128 `bf8` times 128x16 `fp8`, added to `f32`.
        op WmmaF3216x16x128Bf8Fp8 = "rocdl.wmma.f32.16x16x128.bf8_fp8";
        /// 16x128 `bf8` times 128x16 `bf8`, added to `f32`.
        op WmmaF3216x16x128Bf8Bf8 = "rocdl.wmma.f32.16x16x128.bf8_bf8";
    }

    family {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F16S }
        attributes { mod_c as "modC": I16 = 0, reuse_a as "reuseA": Bool = false, reuse_b as "reuseB": Bool = false }
        results { res: F16S }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    } for {
        /// 16x64 `fp8` times 64x16 `fp8`, added to `f16`.
        op WmmaF1616x16x64Fp8Fp8 = "rocdl.wmma.f16.16x16x64.fp8_fp8";
        /// 16x64 `fp8` times 64x16 `bf8`, added to `f16`.
        op WmmaF1616x16x64Fp8Bf8 = "rocdl.wmma.f16.16x16x64.fp8_bf8";
        /// 16x64 `bf8` times 64x16 `fp8`, added to `f16`.
        op WmmaF1616x16x64Bf8Fp8 = "rocdl.wmma.f16.16x16x64.bf8_fp8";
        /// 16x64 `bf8` times 64x16 `bf8`, added to `f16`.
        op WmmaF1616x16x64Bf8Bf8 = "rocdl.wmma.f16.16x16x64.bf8_bf8";
        /// 16x128 `fp8` times 128x16 `fp8`, added to `f16`.
        op WmmaF1616x16x128Fp8Fp8 = "rocdl.wmma.f16.16x16x128.fp8_fp8";
        /// 16x128 `fp8` times 128x16 `bf8`, added to `f16`.
        op WmmaF1616x16x128Fp8Bf8 = "rocdl.wmma.f16.16x16x128.fp8_bf8";
        /// 16x128 `bf8` times 128x16 `fp8`, added to `f16`.
        op WmmaF1616x16x128Bf8Fp8 = "rocdl.wmma.f16.16x16x128.bf8_fp8";
        /// 16x128 `bf8` times 128x16 `bf8`, added to `f16`.
        op WmmaF1616x16x128Bf8Bf8 = "rocdl.wmma.f16.16x16x128.bf8_bf8";
    }

    /// 16x64 8-bit integer times 64x16 8-bit integer, added to `i32`.
    op WmmaI3216x16x64Iu8 = "rocdl.wmma.i32.16x16x64.iu8" {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: ANY_INTEGERS }
        attributes {
            sign_a as "signA": Bool = false,
            sign_b as "signB": Bool = false,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
            clamp: Bool = false,
        }
        results { res: ANY_INTEGERS }
        syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
    }

    /// Scaled 16x128 4-, 6- or 8-bit float times 128x16 4-, 6- or 8-bit float, added to `f32`.
    op WmmaScaleF3216x16x128F8f6f4 = "rocdl.wmma.scale.f32.16x16x128.f8f6f4" {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S, scale_a: I32, scale_b: I32 }
        attributes {
            fmt_a as "fmtA": I32 = 0,
            fmt_b as "fmtB": I32 = 0,
            mod_c as "modC": I16 = 0,
            scale_a_type as "scaleAType": I32 = 0,
            fmt_scale_a as "fmtScaleA": I32 = 0,
            scale_b_type as "scaleBType": I32 = 0,
            fmt_scale_b as "fmtScaleB": I32 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c `,` $scale_a `,` $scale_b attr-dict `:` functional-type(operands, $res)"),
    }

    /// Scaled 16x128 4-, 6- or 8-bit float times 128x16 4-, 6- or 8-bit float, added to `f32`, with a scale for each 16
    /// elements.
    op WmmaScale16F3216x16x128F8f6f4 = "rocdl.wmma.scale16.f32.16x16x128.f8f6f4" {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S, scale_a: I64, scale_b: I64 }
        attributes {
            fmt_a as "fmtA": I32 = 0,
            fmt_b as "fmtB": I32 = 0,
            mod_c as "modC": I16 = 0,
            scale_a_type as "scaleAType": I32 = 0,
            fmt_scale_a as "fmtScaleA": I32 = 0,
            scale_b_type as "scaleBType": I32 = 0,
            fmt_scale_b as "fmtScaleB": I32 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c `,` $scale_a `,` $scale_b attr-dict `:` functional-type(operands, $res)"),
    }

    /// Scaled 32x128 4-bit float times 128x16 4-bit float, added to `f32`.
    op WmmaScaleF3232x16x128F4 = "rocdl.wmma.scale.f32.32x16x128.f4" {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S, scale_a: I32, scale_b: I32 }
        attributes {
            mod_c as "modC": I16 = 0,
            scale_a_type as "scaleAType": I32 = 0,
            fmt_scale_a as "fmtScaleA": I32 = 0,
            scale_b_type as "scaleBType": I32 = 0,
            fmt_scale_b as "fmtScaleB": I32 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c `,` $scale_a `,` $scale_b attr-dict `:` functional-type(operands, $res)"),
    }

    /// Scaled 32x128 4-bit float times 128x16 4-bit float, added to `f32`, with a scale for each 16 elements.
    op WmmaScale16F3232x16x128F4 = "rocdl.wmma.scale16.f32.32x16x128.f4" {
        operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S, scale_a: I64, scale_b: I64 }
        attributes {
            mod_c as "modC": I16 = 0,
            scale_a_type as "scaleAType": I32 = 0,
            fmt_scale_a as "fmtScaleA": I32 = 0,
            scale_b_type as "scaleBType": I32 = 0,
            fmt_scale_b as "fmtScaleB": I32 = 0,
            reuse_a as "reuseA": Bool = false,
            reuse_b as "reuseB": Bool = false,
        }
        results { res: F32S }
        syntax: format("$a `,` $b `,` $c `,` $scale_a `,` $scale_b attr-dict `:` functional-type(operands, $res)"),
    }
}
