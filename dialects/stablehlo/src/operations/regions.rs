//! The operations with regions: reductions, sorting and control flow.

use super::prelude::*;

operations! {
    group stablehlo_regions;

    /// Combines the elements along some dimensions, in any order.
    op Reduce = "stablehlo.reduce" {
        operands { inputs*: TENSOR, init_values*: TENSOR }
        attributes { dimensions: I64Array }
        results { results*: TENSOR }
        regions { body: SINGLE_BLOCK }
        traits { RecursiveEffects }
        syntax: custom(syntax::regions::parse_reduce, syntax::regions::print_reduce),
        verify: verify::reductions::reduce,
    }

    /// Combines the elements of each window.
    op ReduceWindow = "stablehlo.reduce_window" {
        operands { inputs*: TENSOR, init_values*: TENSOR }
        attributes {
            window_dimensions: I64Array,
            window_strides?: I64Array,
            base_dilations?: I64Array,
            window_dilations?: I64Array,
            padding?: I64Elements,
        }
        results { results*: TENSOR }
        regions { body: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::reductions::reduce_window,
    }

    /// Chooses an element in each window of the operand, and combines the source's element into the result at that place.
    op SelectAndScatter = "stablehlo.select_and_scatter" {
        operands { operand: TENSOR, source: TENSOR, init_value: TENSOR }
        attributes { window_dimensions?: I64Array, window_strides?: I64Array, padding?: I64Elements }
        results { result: TENSOR }
        regions { select: SINGLE_BLOCK, scatter: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::reductions::select_and_scatter,
    }

    /// Computes each element with a region.
    op Map = "stablehlo.map" {
        operands { inputs*: TENSOR }
        attributes { dimensions: I64Array }
        results { result: TENSOR }
        regions { computation: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::regions::map,
    }

    /// Sorts several tensors together along one dimension. The region says whether one element comes before another.
    op Sort = "stablehlo.sort" {
        operands { inputs*: TENSOR }
        attributes { dimension?: I64 = -1, is_stable?: Bool = false }
        results { results*: TENSOR }
        regions { comparator: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::regions::sort,
    }

    /// Runs one region or the other.
    op If = "stablehlo.if" {
        operands { pred: BOOLEANS }
        results { results*: TENSOR_OR_TOKEN }
        regions { true_branch: SINGLE_BLOCK, false_branch: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::regions::choice,
    }

    /// Runs the region at an index, or the last if there is none.
    op Case = "stablehlo.case" {
        operands { index: I32_TENSOR }
        results { results*: TENSOR_OR_TOKEN }
        regions { branches*: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::regions::choice,
    }

    /// Runs the second region for as long as the first gives true.
    op While = "stablehlo.while" {
        operands { inits*: CARRIED }
        results { results*: CARRIED }
        regions { cond: SINGLE_BLOCK, body: SINGLE_BLOCK }
        traits { RecursiveEffects }
        implements { ArgumentNames(syntax::regions::name_carried_values) }
        syntax: custom(syntax::regions::parse_while, syntax::regions::print_while),
        verify: verify::regions::while_loop,
    }

    /// Ends a region, and hands values to the operation that holds it.
    op Return = "stablehlo.return" {
        operands { values*: ANY_VALUE }
        traits { Pure, Terminator }
        syntax: format("$values attr-dict (`:` type($values)^)?"),
    }
}
