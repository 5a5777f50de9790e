//! Constants, and the operations that work on more than one element at a time.

use marlstone_parser::prelude::*;
use marlstone_stablehlo::{
    constraints::INTEGER,
    infer::constant,
    verify::{AS_INFERRED, IF_STATIC},
};

use crate::{attributes::*, constraints::*, infer, syntax, verify};

operations! {
    group chlo_general;

    /// A tensor that an attribute holds.
    op Constant = "chlo.constant" {
        attributes { value: Elements }
        inferred results { result: all_of(&[TENSOR, STATIC_SHAPE]) }
        traits { Pure, ConstantLike }
        syntax: format("attr-dict $value"),
        infer: constant,
    }

    /// One number, in the shape of the operand.
    op ConstantLike = "chlo.constant_like" {
        operands { operand: TENSOR }
        attributes { value: Typed }
        inferred results { result: TENSOR }
        traits { Pure }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::constant_like,
    }

    /// The `k` greatest elements along the last dimension, greatest first, and their indices.
    op TopK = "chlo.top_k" {
        operands { operand: TENSOR }
        attributes { k: I64, is_stable?: Bool = true }
        inferred results { values: TENSOR, indices: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC, ResultNames::each(&["values", "indices"]) }
        syntax: format(
            "`(` $operand `,` `k` `=` $k (`,` `is_stable` `=` $is_stable^)? `)` attr-dict `:` type($operand) `->` ` ` \
             `(` type($values) `,` type($indices) `)`"
        ),
        infer: infer::top_k,
    }

    /// A dot product in which one dimension of the left operand is cut into groups of given sizes.
    op RaggedDot = "chlo.ragged_dot" {
        operands { lhs: RANKED, rhs: RANKED, group_sizes: ranked_tensor_of(&INTEGER) }
        attributes { ragged_dot_dimension_numbers: RaggedDotDimensionNumbers, precision_config?: ArrayOf<Precision> }
        results { result: TENSOR }
        traits { NoMemoryEffect }
        verify: verify::ragged_dot,
    }

    /// Runs its region on each slice of the inputs along one dimension, carrying values from one to the next.
    ///
    /// The region takes the slices and the carried values. It gives a slice of each output, and the next carried values.
    op Scan = "chlo.scan" {
        operands { inputs*: RANKED, inits*: RANKED }
        attributes {
            dimension: NonNegative<I64>,
            scan_dim_size?: NonNegative<I64>,
            is_reverse?: Bool,
            is_associative?: Bool,
        }
        results { outputs*: RANKED, carries*: RANKED }
        regions { body: SINGLE_BLOCK }
        traits { OperandSegments, ResultSegments, RecursiveEffects }
        implements { ArgumentNames(syntax::name_scan_arguments) }
        syntax: custom(syntax::parse_scan, syntax::print_scan),
        verify: verify::scan,
    }
}
