//! Computing with the stored elements.

use marlstone_parser::prelude::*;

use crate::{infer, syntax, types::*, verify};

operations! {
    group sparse_tensor_computing_operations;

    /// Combines two elements by a region for each of both, only the left and only the right being stored.
    op Binary = "sparse_tensor.binary" {
        operands { x: ANY_TYPE, y: ANY_TYPE }
        flags { left_identity, right_identity }
        results { output: ANY_TYPE }
        regions { overlap_region: ANY_REGION, left_region: ANY_REGION, right_region: ANY_REGION }
        traits { Pure }
        syntax: format(
            "$x `,` $y `:` attr-dict type($x) `,` type($y) `to` type($output) `\\n` `overlap` `=` $overlap_region \
             `\\n` `left` `=` (`identity` $left_identity^):($left_region)? `\\n` `right` `=` (`identity` \
             $right_identity^):($right_region)?"
        ),
        verify: verify::binary,
    }

    /// Walks several spaces in step, running the case for those that store each coordinate.
    op CoIterate = "sparse_tensor.coiterate" {
        operands { iter_spaces*: SPACE, init_args*: ANY_TYPE }
        attributes { crd_used_lvls as "crdUsedLvls": I64, cases: ArrayOf<I64> }
        results { results*: ANY_TYPE }
        regions { case_regions*: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        implements { FitsSyntax(|iterate, ir| !iterate.has_discardable_attributes(ir)) }
        syntax: custom(syntax::parse_co_iterate, syntax::print_co_iterate),
        verify_regions: verify::co_iterate_regions,
    }

    /// The stored coordinates of some levels, below a position in those above.
    op ExtractIterSpace = "sparse_tensor.extract_iteration_space" {
        operands { tensor: SPARSE, parent_iter?: ITERATOR }
        attributes { lo_lvl as "loLvl": Index, hi_lvl as "hiLvl": Index }
        inferred results { extracted_space: SPACE }
        traits { Pure }
        syntax: format(
            "$tensor (`at` $parent_iter^)? `lvls` `=` custom<LevelRange>($lo_lvl, $hi_lvl) attr-dict `:` \
             type($tensor) (`,` type($parent_iter)^)? `->` qualified(type($extracted_space))"
        ).with(&[syntax::LEVEL_RANGE]),
        infer: infer::extract_iter_space,
        verify: verify::extract_iter_space,
    }

    /// The element at a position in the last level.
    op ExtractVal = "sparse_tensor.extract_value" {
        operands { tensor: SPARSE, iterator: ITERATOR }
        inferred results { result: ANY_TYPE }
        traits { Pure }
        rules { derived("result", "tensor", element_type) }
        syntax: format("$tensor `at` $iterator attr-dict `:` type($tensor)`,` qualified(type($iterator))"),
        verify: verify::extract_val,
    }

    /// Runs its body for each stored element.
    op Foreach = "sparse_tensor.foreach" {
        operands { tensor: RANKED_TENSOR, init_args*: ANY_TYPE }
        attributes { order?: Map }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "`in` $tensor (`init``(`$init_args^`)`)? attr-dict `:` type($tensor) (`,` type($init_args)^)? (`->` \
             type($results)^)? `do` $region"
        ),
        verify: verify::foreach,
    }

    /// Runs its body for each position in a space.
    op Iterate = "sparse_tensor.iterate" {
        operands { iter_space: SPACE, init_args*: ANY_TYPE }
        attributes { crd_used_lvls as "crdUsedLvls": I64 }
        results { results*: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { FitsSyntax(|iterate, ir| !iterate.has_discardable_attributes(ir)) }
        syntax: custom(syntax::parse_iterate, syntax::print_iterate),
        verify_regions: verify::iterate_regions,
    }

    /// Combines two elements of a reduction that has the given identity.
    op Reduce = "sparse_tensor.reduce" {
        operands { x: ANY_TYPE, y: ANY_TYPE, identity: ANY_TYPE }
        inferred results { output: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$x `,` $y `,` $identity attr-dict `:` type($output) $region"),
        verify: verify::reduce,
    }

    /// Keeps an element if its region yields true.
    op Select = "sparse_tensor.select" {
        operands { x: ANY_TYPE }
        inferred results { output: ANY_TYPE }
        regions { region: SINGLE_BLOCK }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$x attr-dict `:` type($x) $region"),
        verify: verify::select,
    }

    /// Maps an element by one region if it is stored, and by another if not.
    op Unary = "sparse_tensor.unary" {
        operands { x: ANY_TYPE }
        results { output: ANY_TYPE }
        regions { present_region: ANY_REGION, absent_region: ANY_REGION }
        traits { Pure }
        syntax: format(
            "$x attr-dict `:` type($x) `to` type($output) `\\n` `present` `=` $present_region `\\n` `absent` `=` \
             $absent_region"
        ),
        verify: verify::unary,
    }

    /// Ends a region and gives its results.
    op Yield = "sparse_tensor.yield" {
        operands { results*: ANY_TYPE }
        traits { Pure, Terminator }
        rules {
            parent(&[
                "sparse_tensor.binary", "sparse_tensor.unary", "sparse_tensor.reduce", "sparse_tensor.select",
                "sparse_tensor.foreach", "sparse_tensor.iterate", "sparse_tensor.coiterate",
            ]),
        }
        // With no type after it, the colon does not read back.
        implements { FitsSyntax(|terminator, ir| !terminator.operands(ir).is_empty()) }
        syntax: format("$results attr-dict `:` type($results)"),
    }
}
