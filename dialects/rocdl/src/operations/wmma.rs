//! Matrix products on RDNA, `A * B + C`. A name gives the result's element, the sizes MxNxK and the factors' elements.

use marlstone_parser::prelude::*;

use crate::constraints::*;

/// Declares products by the attributes that they have, and then by their types: `family factors + addend => result`.
macro_rules! products {
    ($(attributes $attributes:tt for { $(family $factor:ident + $addend:ident => $result:ident $members:tt)* })*) => {
        operations! {
            group rocdl_wmma_operations;

            $($(family {
                operands { a: $factor, b: $factor, c: $addend }
                attributes $attributes
                results { res: $result }
                syntax: format("$a `,` $b `,` $c attr-dict `:` functional-type(operands, $res)"),
            } for $members)*)*
        }
    };
}

products! {
    attributes {} for {
        family F16S + F32S => F32S {
            /// 16x16 `f16` times 16x16 `f16`, added to `f32`.
            op WmmaF3216x16x16F16 = "rocdl.wmma.f32.16x16x16.f16";
        }

        family ANY_INTEGERS + F32S => F32S {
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
    }

    attributes { opsel: Bool = false } for {
        family F16S + F16S => F16S {
            /// 16x16 `f16` times 16x16 `f16`, added to `f16`.
            op WmmaF1616x16x16F16 = "rocdl.wmma.f16.16x16x16.f16";
        }

        family ANY_INTEGERS + ANY_INTEGERS => ANY_INTEGERS {
            /// 16x16 `bf16` times 16x16 `bf16`, added to `bf16`.
            op WmmaBf1616x16x16Bf16 = "rocdl.wmma.bf16.16x16x16.bf16";
        }
    }

    attributes { sign_a as "signA": Bool = false, sign_b as "signB": Bool = false, clamp: Bool = false } for {
        family ANY_INTEGERS + ANY_INTEGERS => ANY_INTEGERS {
            /// 16x16 8-bit integer times 16x16 8-bit integer, added to `i32`.
            op WmmaI3216x16x16Iu8 = "rocdl.wmma.i32.16x16x16.iu8";
            /// 16x16 4-bit integer times 16x16 4-bit integer, added to `i32`.
            op WmmaI3216x16x16Iu4 = "rocdl.wmma.i32.16x16x16.iu4";
            /// 16x32 4-bit integer times 32x16 4-bit integer, added to `i32`.
            op WmmaI3216x16x32Iu4 = "rocdl.wmma.i32.16x16x32.iu4";
        }
    }

    attributes {
        sign_a as "signA": Bool = false,
        sign_b as "signB": Bool = false,
        mod_c as "modC": I16 = 0,
        reuse_a as "reuseA": Bool = false,
        reuse_b as "reuseB": Bool = false,
    } for {
        family F32S + F32S => F32S {
            /// 16x4 `f32` times 4x16 `f32`, added to `f32`.
            op WmmaF3216x16x4F32 = "rocdl.wmma.f32.16x16x4.f32";
        }

        family BF16S + F32S => F32S {
            /// 16x32 `bf16` times 32x16 `bf16`, added to `f32`.
            op WmmaF3216x16x32Bf16 = "rocdl.wmma.f32.16x16x32.bf16";
        }

        family F16S + F32S => F32S {
            /// 16x32 `f16` times 32x16 `f16`, added to `f32`.
            op WmmaF3216x16x32F16 = "rocdl.wmma.f32.16x16x32.f16";
        }

        family F16S + F16S => F16S {
            /// 16x32 `f16` times 32x16 `f16`, added to `f16`.
            op WmmaF1616x16x32F16 = "rocdl.wmma.f16.16x16x32.f16";
        }

        family BF16S + BF16S => BF16S {
            /// 16x32 `bf16` times 32x16 `bf16`, added to `bf16`.
            op WmmaBf1616x16x32Bf16 = "rocdl.wmma.bf16.16x16x32.bf16";
        }

        family BF16S + F32S => BF16S {
            /// 16x32 `bf16` times 32x16 `bf16`, added to `f32` and rounded to `bf16`.
            op WmmaBf16f3216x16x32Bf16 = "rocdl.wmma.bf16f32.16x16x32.bf16";
        }
    }

    attributes { mod_c as "modC": I16 = 0, reuse_a as "reuseA": Bool = false, reuse_b as "reuseB": Bool = false } for {
        family ANY_INTEGERS + F32S => F32S {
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

        family ANY_INTEGERS + F16S => F16S {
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
    }

    attributes {
        sign_a as "signA": Bool = false,
        sign_b as "signB": Bool = false,
        reuse_a as "reuseA": Bool = false,
        reuse_b as "reuseB": Bool = false,
        clamp: Bool = false,
    } for {
        family ANY_INTEGERS + ANY_INTEGERS => ANY_INTEGERS {
            /// 16x64 8-bit integer times 64x16 8-bit integer, added to `i32`.
            op WmmaI3216x16x64Iu8 = "rocdl.wmma.i32.16x16x64.iu8";
        }
    }
}
