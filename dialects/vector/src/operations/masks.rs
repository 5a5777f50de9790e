//! Making masks, and running an operation under one.

use marlstone_parser::prelude::*;

use super::MASK;
use crate::{syntax, verify};

operations! {
    group vector_masks;

    /// A mask that is set in a box of constant size at the origin.
    op ConstantMask = "vector.constant_mask" {
        attributes { mask_dim_sizes: I64Array }
        results { result: vector_of(&I1) }
        traits { Pure }
        syntax: format("$mask_dim_sizes attr-dict `:` type(results)"),
        verify: verify::constant_mask,
    }

    /// A mask that is set in a box at the origin, whose sizes are the operands.
    op CreateMask = "vector.create_mask" {
        operands { operands*: INDEX }
        results { result: vector_of(&I1) }
        traits { Pure }
        syntax: format("$operands attr-dict `:` type(results)"),
        verify: verify::create_mask,
    }

    /// Runs the one operation in its region on the lanes where `mask` is set.
    op Mask = "vector.mask" {
        operands { mask: MASK, passthru?: ANY_TYPE }
        results { results*: ANY_TYPE }
        regions { mask_region: SINGLE_BLOCK }
        traits { RecursiveEffects, NoRegionArguments }
        rules { terminated_by(YieldOperation::definition) }
        implements { FitsSyntax(syntax::hides_no_attribute) }
        syntax: custom(syntax::parse_mask, syntax::print_mask),
        verify: verify::mask,
    }

    /// Ends a `vector.mask` with its results.
    op Yield = "vector.yield" {
        operands { operands*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        syntax: format("attr-dict ($operands^ `:` type($operands))?"),
    }
}
