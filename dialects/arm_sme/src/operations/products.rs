//! The outer product that accumulates in a tile of the same elements.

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
}
