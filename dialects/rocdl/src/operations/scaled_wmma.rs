//! Matrix products on RDNA whose factors have a scale for each block of elements.

use marlstone_parser::prelude::*;

use crate::constraints::*;

/// Declares products by the attributes that they have, and then by the type that holds their scales.
macro_rules! scaled_products {
    ($(attributes $attributes:tt for { $(family $scales:ident $members:tt)* })*) => {
        operations! {
            group rocdl_scaled_wmma_operations;

            $($(family {
                operands { a: ANY_INTEGERS, b: ANY_INTEGERS, c: F32S, scale_a: $scales, scale_b: $scales }
                attributes $attributes
                results { res: F32S }
                syntax: format(
                    "$a `,` $b `,` $c `,` $scale_a `,` $scale_b attr-dict `:` functional-type(operands, $res)"
                ),
            } for $members)*)*
        }
    };
}

scaled_products! {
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
    } for {
        family I32 {
            /// Scaled 16x128 4-, 6- or 8-bit float times 128x16 4-, 6- or 8-bit float, added to `f32`.
            op WmmaScaleF3216x16x128F8f6f4 = "rocdl.wmma.scale.f32.16x16x128.f8f6f4";
        }

        family I64 {
            /// Scaled 16x128 4-, 6- or 8-bit float times 128x16 4-, 6- or 8-bit float, added to `f32`, with a scale
            /// for each 16 elements.
            op WmmaScale16F3216x16x128F8f6f4 = "rocdl.wmma.scale16.f32.16x16x128.f8f6f4";
        }
    }

    attributes {
        mod_c as "modC": I16 = 0,
        scale_a_type as "scaleAType": I32 = 0,
        fmt_scale_a as "fmtScaleA": I32 = 0,
        scale_b_type as "scaleBType": I32 = 0,
        fmt_scale_b as "fmtScaleB": I32 = 0,
        reuse_a as "reuseA": Bool = false,
        reuse_b as "reuseB": Bool = false,
    } for {
        family I32 {
            /// Scaled 32x128 4-bit float times 128x16 4-bit float, added to `f32`.
            op WmmaScaleF3232x16x128F4 = "rocdl.wmma.scale.f32.32x16x128.f4";
        }

        family I64 {
            /// Scaled 32x128 4-bit float times 128x16 4-bit float, added to `f32`, with a scale for each 16 elements.
            op WmmaScale16F3232x16x128F4 = "rocdl.wmma.scale16.f32.32x16x128.f4";
        }
    }
}
