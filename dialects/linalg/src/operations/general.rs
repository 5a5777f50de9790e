//! Structured operations with a body or dimensions of the user's choice, and what their bodies use.

use marlstone_ir::{Arena, Operation, Region};
use marlstone_parser::prelude::*;
use marlstone_support::DestinationStyle;

use crate::structured::{Body, EFFECTS, Indexing, LOOPS, OUTPUTS, SPECULATION, Structure};
use crate::{IteratorType, RisingDimensions, syntax, verify};

const RANKED: TypeConstraint = one_of(&[ANY_MEMREF, RANKED_TENSOR]);

operations! {
    group linalg_general;

    /// A loop nest that spells out its loops, its indexing maps and its body.
    op Generic = "linalg.generic" {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        attributes {
            indexing_maps: ArrayOf<Map>, iterator_types: ArrayOf<IteratorType>, doc?: Str, library_call?: Str,
        }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            OUTPUTS, LOOPS, EFFECTS, SPECULATION, Structure(Indexing::Generic, Body::Explicit), ArgumentNames(name_elements),
        }
        syntax: custom(syntax::parse_generic, syntax::print_generic),
        verify_regions: verify::structured,
    }

    /// Computes each element of the output from the same element of each input.
    op Map = "linalg.map" {
        operands { inputs*: RANKED, init: RANKED }
        results { result*: ANY_TENSOR }
        regions { mapper: SINGLE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            Structure(Indexing::Pointwise, Body::Explicit), LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            DestinationStyle { destinations: "init" }, ResultNames::one("mapped"), ArgumentNames(name_elements),
        }
        syntax: custom(syntax::parse_short, syntax::print_short),
        verify: verify::map,
        verify_regions: verify::structured,
    }

    /// Combines the elements along `dimensions` into the outputs.
    op Reduce = "linalg.reduce" {
        operands { inputs*: RANKED, inits*: RANKED }
        attributes { dimensions: RisingDimensions }
        results { result*: ANY_TENSOR }
        regions { combiner: SINGLE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            Structure(Indexing::Reduce, Body::Explicit), LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            DestinationStyle { destinations: "inits" }, ResultNames::one("reduced"), ArgumentNames(name_elements),
        }
        syntax: custom(syntax::parse_short, syntax::print_short),
        verify: verify::reduce,
        verify_regions: verify::structured,
    }

    /// Repeats the input along the output's `dimensions`.
    op Broadcast = "linalg.broadcast" {
        operands { input: RANKED, init: RANKED }
        attributes { dimensions: I64Array }
        results { result*: ANY_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            Structure(Indexing::Broadcast, Body::Input), LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            DestinationStyle { destinations: "init" }, ResultNames::one("broadcasted"),
        }
        syntax: custom(syntax::parse_short, syntax::print_short),
        verify: verify::broadcast,
        verify_regions: verify::structured,
    }

    /// Moves dimension `permutation[i]` of the input to dimension `i` of the output.
    op Transpose = "linalg.transpose" {
        operands { input: RANKED, init: RANKED }
        attributes { permutation: I64Array }
        results { result*: ANY_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            Structure(Indexing::Transpose, Body::Input), LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            DestinationStyle { destinations: "init" }, ResultNames::one("transposed"),
        }
        syntax: custom(syntax::parse_short, syntax::print_short),
        verify: verify::transpose,
        verify_regions: verify::structured,
    }

    /// The counter of one of the loops around it.
    op Index = "linalg.index" {
        attributes { dim: NonNegative<I64> }
        inferred results { result: INDEX }
        traits { Pure }
        syntax: format("$dim attr-dict `:` type($result)"),
        verify: verify::index,
    }

    /// Exponentiates elements, and scales them to sum to 1 along a dimension.
    op Softmax = "linalg.softmax" {
        operands { input: ANY_SHAPED, output: ANY_SHAPED }
        attributes { dimension: I64 }
        results { result*: RANKED_TENSOR }
        rules { same_element_type(&["input", "output"]), check(DestinationStyle::verify) }
        implements { DestinationStyle { destinations: "output" }, EFFECTS }
        syntax: format(
            "attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` \
             type($output) `)` (`->` type($result)^)?"
        ),
        verify: verify::softmax,
    }

    /// Ends a body with the new element of each output.
    op Yield = "linalg.yield" {
        operands { values*: ANY_TYPE }
        traits { Pure, ReturnLike, Terminator }
        syntax: custom(syntax::parse_yield, syntax::print_yield),
        verify: verify::yielded,
    }
}

fn name_elements(operation: Operation, body: Region, ir: &Arena, set_name: SetName) {
    let input_count = operation.operand_field(ir, 0).len();
    let output = if operation.is::<GenericOperation>(ir) { "out" } else { "init" };
    for (index, &element) in body.arguments(ir).iter().enumerate() {
        set_name(element, &if index < input_count { "in" } else { output });
    }
}
