//! Outer products that accumulate in a tile.

use marlstone_parser::prelude::*;
use marlstone_support::vectors::SVE_PREDICATE;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group arm_sme_product_operations;

    /// Adds the outer product of two vectors to `acc`, or subtracts it.
    op OuterProduct = "arm_sme.outerproduct" {
        operands { lhs: SVE_VECTOR, rhs: SVE_VECTOR, lhs_mask?: SVE_PREDICATE, rhs_mask?: SVE_PREDICATE, acc?: TILE }
        attributes { kind: CombiningKind = CombiningKind::Add }
        inferred results { result: TILE }
        traits { Pure, OperandSegments }
        rules {
            same_type(&["lhs", "rhs"]), derived("lhs_mask", "lhs", bool_like), derived("rhs_mask", "rhs", bool_like),
            derived("result", "lhs", square), derived("acc", "lhs", square),
        }
        syntax: format(
            "$lhs `,` $rhs oilist(`kind` `` $kind | `acc` `` `(` $acc `)` \
             | `masks` `` `(` $lhs_mask `,` $rhs_mask `)`) attr-dict `:` type($lhs) `,` type($rhs)"
        ),
        verify: verify::masks,
    }

    family {
        operands { lhs: HALF_FLOATS, rhs: VECTOR, lhs_mask?: VECTOR, rhs_mask?: VECTOR, acc?: VECTOR }
        results { result: F32_TILE }
        traits { Pure, OperandSegments }
        rules {
            same_type(&["lhs", "rhs"]), derived("lhs_mask", "lhs", bool_like), derived("rhs_mask", "rhs", bool_like),
            derived("acc", "result", |tile| Some(tile)),
        }
        syntax: format(
            "$lhs `,` $rhs oilist(`acc` `` `(` $acc `)` | `masks` `` `(` $lhs_mask `,` $rhs_mask `)`) \
             attr-dict `:` type($lhs) `,` type($rhs) `into` type($result)"
        ),
        verify: verify::masks,
    } for {
        /// Adds two widened outer products of 16-bit floats to `acc`.
        op Fmopa2Way = "arm_sme.fmopa_2way";
        /// Subtracts two widened outer products of 16-bit floats from `acc`.
        op Fmops2Way = "arm_sme.fmops_2way";
    }

    family {
        operands { lhs: SHORTS, rhs: VECTOR, lhs_mask?: VECTOR, rhs_mask?: VECTOR, acc?: VECTOR }
        results { result: I32_TILE }
        traits { Pure, OperandSegments }
        rules {
            same_type(&["lhs", "rhs"]), derived("lhs_mask", "lhs", bool_like), derived("rhs_mask", "rhs", bool_like),
            derived("acc", "result", |tile| Some(tile)),
        }
        syntax: format(
            "$lhs `,` $rhs oilist(`acc` `` `(` $acc `)` | `masks` `` `(` $lhs_mask `,` $rhs_mask `)`) \
             attr-dict `:` type($lhs) `,` type($rhs) `into` type($result)"
        ),
        verify: verify::masks,
    } for {
        /// Adds two widened outer products of signed integers to `acc`.
        op Smopa2Way = "arm_sme.smopa_2way";
        /// Subtracts two widened outer products of signed integers from `acc`.
        op Smops2Way = "arm_sme.smops_2way";
        /// Adds two widened outer products of unsigned integers to `acc`.
        op Umopa2Way = "arm_sme.umopa_2way";
        /// Subtracts two widened outer products of unsigned integers from `acc`.
        op Umops2Way = "arm_sme.umops_2way";
    }

    family {
        operands { lhs: BYTES_OR_SHORTS, rhs: VECTOR, lhs_mask?: VECTOR, rhs_mask?: VECTOR, acc?: VECTOR }
        results { result: INTEGER_TILE }
        traits { Pure, OperandSegments }
        rules {
            same_type(&["lhs", "rhs"]), derived("lhs_mask", "lhs", bool_like), derived("rhs_mask", "rhs", bool_like),
            derived("acc", "result", |tile| Some(tile)),
        }
        syntax: format(
            "$lhs `,` $rhs oilist(`acc` `` `(` $acc `)` | `masks` `` `(` $lhs_mask `,` $rhs_mask `)`) \
             attr-dict `:` type($lhs) `,` type($rhs) `into` type($result)"
        ),
        verify: verify::four_way,
    } for {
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
