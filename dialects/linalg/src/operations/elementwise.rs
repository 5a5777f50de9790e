//! Operations that compute each element of their output on its own.

use marlstone_parser::prelude::*;

use crate::ElementwiseKind::{self, *};
use crate::signature::Signature;
use crate::structured::{Body, EFFECTS, Indexing, LOOPS, MEMOIZED_MAPS, OUTPUTS, SPECULATION, Structure};
use crate::{TypeFunction, YieldOperation, syntax, verify};

const RANDOM: Structure = Structure(Indexing::Fixed(Signature("mn: _, _, _ -> mn")), Body::Random);

const fn pointwise(function: ElementwiseKind) -> Structure {
    Structure(Indexing::Pointwise, Body::Function(function))
}

operations! {
    group linalg_elementwise;

    /// Applies the function `kind`. `indexing_maps` may transpose or broadcast the inputs.
    op Elementwise = "linalg.elementwise" {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        attributes { kind: ElementwiseKind, indexing_maps?: ArrayOf<Map> }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            Structure(Indexing::Elementwise, Body::Kind),
        }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify_regions: verify::structured,
    }

    /// Copies elements, converting them to the output's type.
    op Copy = "linalg.copy" {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        attributes { cast?: TypeFunction = TypeFunction::CastSigned }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            Structure(Indexing::Pointwise, Body::Convert),
        }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify_regions: verify::structured,
    }

    /// Sets every element to a scalar.
    op Fill = "linalg.fill" {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements {
            OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES,
            Structure(Indexing::Pointwise, Body::Input),
        }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify: verify::fill,
        verify_regions: verify::structured,
    }

    /// Fills a matrix with pseudo-random numbers, given their minimum, their maximum and a seed.
    op FillRng2D = "linalg.fill_rng_2d" {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES, MEMOIZED_MAPS, RANDOM }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify_regions: verify::structured,
    }

    family {
        operands { inputs*: ANY_TYPE, outputs*: ANY_SHAPED }
        results { result_tensors*: RANKED_TENSOR }
        regions { region: AT_MOST_ONE_BLOCK }
        traits { OperandSegments, RecursiveEffects, RecursivelySpeculatable }
        rules { terminated_by(YieldOperation::definition) }
        implements { OUTPUTS, LOOPS, EFFECTS, SPECULATION, syntax::SHOWS_BODY_ATTRIBUTES }
        syntax: custom(syntax::parse_named, syntax::print_named),
        verify_regions: verify::structured,
    } for {
        /// The absolute value of each float.
        op Abs = "linalg.abs" implements { pointwise(Abs) };
        /// Adds elements. Booleans are combined with or.
        op Add = "linalg.add" implements { pointwise(Add) };
        /// Rounds each float up.
        op Ceil = "linalg.ceil" implements { pointwise(Ceil) };
        /// Divides elements, reading integers as signed.
        op Div = "linalg.div" implements { pointwise(Div) };
        /// Divides integers, reading them as unsigned.
        op DivUnsigned = "linalg.div_unsigned" implements { pointwise(DivUnsigned) };
        /// The error function of each float.
        op Erf = "linalg.erf" implements { pointwise(Erf) };
        /// e to the power of each float.
        op Exp = "linalg.exp" implements { pointwise(Exp) };
        /// Rounds each float down.
        op Floor = "linalg.floor" implements { pointwise(Floor) };
        /// The natural logarithm of each float.
        op Log = "linalg.log" implements { pointwise(Log) };
        /// The larger of each pair, reading integers as signed.
        op Max = "linalg.max" implements { pointwise(MaxSigned) };
        /// The smaller of each pair, reading integers as signed.
        op Min = "linalg.min" implements { pointwise(MinSigned) };
        /// Multiplies elements. Booleans are combined with and.
        op Mul = "linalg.mul" implements { pointwise(Mul) };
        /// Flips the sign of each float.
        op NegF = "linalg.negf" implements { pointwise(NegF) };
        /// Raises each float of the first input to the power in the second.
        op PowF = "linalg.powf" implements { pointwise(PowF) };
        /// One over each float.
        op Reciprocal = "linalg.reciprocal" implements { pointwise(Reciprocal) };
        /// Rounds each float to the nearest integer, and halves away from zero.
        op Round = "linalg.round" implements { pointwise(Round) };
        /// One over the square root of each float.
        op Rsqrt = "linalg.rsqrt" implements { pointwise(Rsqrt) };
        /// Takes the second input where the first is true, and the third elsewhere.
        op Select = "linalg.select" implements { pointwise(Select) };
        /// The square root of each float.
        op Sqrt = "linalg.sqrt" implements { pointwise(Sqrt) };
        /// Multiplies each float by itself.
        op Square = "linalg.square" implements { pointwise(Square) };
        /// Subtracts elements.
        op Sub = "linalg.sub" implements { pointwise(Sub) };
        /// The hyperbolic tangent of each float.
        op Tanh = "linalg.tanh" implements { pointwise(Tanh) };
    }
}
