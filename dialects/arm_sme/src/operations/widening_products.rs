//! Sums of two or four outer products, which accumulate in a tile of wider elements.

use marlstone_parser::prelude::*;

use crate::{constraints::*, verify};

/// Declares families that differ in the type of their factors, the type of their tile, and their verifier.
macro_rules! widening_products {
    ($(family $factor:ident => $tile:ident, verify::$verify:ident { $($members:tt)* })*) => {
        operations! {
            group arm_sme_widening_product_operations;

            $(family {
                operands { lhs: $factor, rhs: VECTOR, lhs_mask?: VECTOR, rhs_mask?: VECTOR, acc?: VECTOR }
                results { result: $tile }
                traits { Pure, OperandSegments }
                rules {
                    same_type(&["lhs", "rhs"]), derived("lhs_mask", "lhs", bool_like),
                    derived("rhs_mask", "rhs", bool_like), derived("acc", "result", |tile| Some(tile)),
                }
                syntax: format(
                    "$lhs `,` $rhs oilist(`acc` `` `(` $acc `)` | `masks` `` `(` $lhs_mask `,` $rhs_mask `)`) \
                     attr-dict `:` type($lhs) `,` type($rhs) `into` type($result)"
                ),
                verify: verify::$verify,
            } for { $($members)* })*
        }
    };
}

widening_products! {
    family HALF_FLOATS => F32_TILE, verify::masks {
        /// Adds two widened outer products of 16-bit floats to `acc`.
        op Fmopa2Way = "arm_sme.fmopa_2way";
        /// Subtracts two widened outer products of 16-bit floats from `acc`.
        op Fmops2Way = "arm_sme.fmops_2way";
    }

    family SHORTS => I32_TILE, verify::masks {
        /// Adds two widened outer products of signed integers to `acc`.
        op Smopa2Way = "arm_sme.smopa_2way";
        /// Subtracts two widened outer products of signed integers from `acc`.
        op Smops2Way = "arm_sme.smops_2way";
        /// Adds two widened outer products of unsigned integers to `acc`.
        op Umopa2Way = "arm_sme.umopa_2way";
        /// Subtracts two widened outer products of unsigned integers from `acc`.
        op Umops2Way = "arm_sme.umops_2way";
    }

    family BYTES_OR_SHORTS => INTEGER_TILE, verify::four_way {
        /// Adds four widened outer products of signed integers to `acc`.
        op Smopa4Way = "arm_sme.smopa_4way";
        /// Subtracts four widened outer products of signed integers from `acc`.
        op Smops4Way = "arm_sme.smops_4way";
        /// Adds four widened outer products of unsigned integers to `acc`.
        op Umopa4Way = "arm_sme.umopa_4way";
        /// Subtracts four widened outer products of unsigned integers from `acc`.
        op Umops4Way = "arm_sme.umops_4way";
        /// Adds four widened outer products of signed by unsigned integers to `acc`.
        op Sumopa4Way = "arm_sme.sumopa_4way";
        /// Subtracts four widened outer products of signed by unsigned integers from `acc`.
        op Sumops4Way = "arm_sme.sumops_4way";
        /// Adds four widened outer products of unsigned by signed integers to `acc`.
        op Usmopa4Way = "arm_sme.usmopa_4way";
        /// Subtracts four widened outer products of unsigned by signed integers from `acc`.
        op Usmops4Way = "arm_sme.usmops_4way";
    }
}
