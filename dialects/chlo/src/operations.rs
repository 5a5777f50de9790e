//! The declarations.

use marlstone_parser::prelude::*;
use marlstone_stablehlo::{
    constraints::{ANY_ELEMENT, COMPLEX, ELEMENT, FLOAT, INTEGER},
    infer::{booleans, constant, same_type},
    verify::{AS_INFERRED, IF_STATIC},
};

use crate::{attributes::*, infer, syntax, verify};

const TENSOR: TypeConstraint = tensor_of(&ANY_ELEMENT);
const RANKED: TypeConstraint = ranked_tensor_of(&ELEMENT);
const BOOLEANS: TypeConstraint = tensor_of(&I1);
const INTEGERS: TypeConstraint = tensor_of(&INTEGER);
const BITS: TypeConstraint = tensor_of(&one_of(&[I1, INTEGER]));
const FLOATS: TypeConstraint = tensor_of(&FLOAT);
const INEXACT: TypeConstraint = tensor_of(&one_of(&[FLOAT, COMPLEX]));

operations! {
    group chlo_operations;

    family {
        operands { operand: INEXACT }
        inferred results { result: INEXACT }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand attr-dict `:` type($operand) `->` type($result)"),
        infer: same_type,
    } for {
        /// The inverse cosine.
        op Acos = "chlo.acos";
        /// The inverse hyperbolic cosine.
        op Acosh = "chlo.acosh";
        /// The inverse sine.
        op Asin = "chlo.asin";
        /// The inverse hyperbolic sine.
        op Asinh = "chlo.asinh";
        /// The inverse tangent.
        op Atan = "chlo.atan";
        /// The inverse hyperbolic tangent.
        op Atanh = "chlo.atanh";
        /// The modified Bessel function of order 1, times `exp(-|x|)`.
        op BesselI1e = "chlo.bessel_i1e";
        /// The complex conjugate.
        op Conj = "chlo.conj";
        /// The hyperbolic cosine.
        op Cosh = "chlo.cosh";
        /// The hyperbolic sine.
        op Sinh = "chlo.sinh";
        /// The square.
        op Square = "chlo.square";
        /// The tangent.
        op Tan = "chlo.tan";
    }

    family {
        operands { operand: tensor_of(&COMPLEX) }
        inferred results { result: tensor_of(&COMPLEX) }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand attr-dict `:` type($operand) `->` type($result)"),
        infer: same_type,
    } for {
        /// What the complex inverse sine and cosine have in common.
        op AsinAcosKernel = "chlo._asin_acos_kernel";
    }

    family {
        operands { operand: FLOATS }
        inferred results { result: FLOATS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand attr-dict `:` type($operand) `->` type($result)"),
        infer: same_type,
    } for {
        /// The derivative of `lgamma`.
        op Digamma = "chlo.digamma";
        /// The error function.
        op Erf = "chlo.erf";
        /// The inverse of the error function.
        op ErfInv = "chlo.erf_inv";
        /// 1 less the error function.
        op Erfc = "chlo.erfc";
        /// The logarithm of the gamma function's magnitude.
        op Lgamma = "chlo.lgamma";
    }

    family {
        operands { operand: FLOATS }
        inferred results { result: BOOLEANS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand attr-dict `:` type($operand) `->` type($result)"),
        infer: booleans,
    } for {
        /// Whether a number is infinite.
        op IsInf = "chlo.is_inf";
        /// Whether a number is minus infinity.
        op IsNegInf = "chlo.is_neg_inf";
        /// Whether a number is plus infinity.
        op IsPosInf = "chlo.is_pos_inf";
    }

    family {
        operands { lhs: FLOATS, rhs: FLOATS }
        inferred results { result: FLOATS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"),
        infer: same_type,
    } for {
        /// The float next to the first operand, toward the second.
        op NextAfter = "chlo.next_after";
        /// The derivative of `digamma` of the order that the first operand gives.
        op Polygamma = "chlo.polygamma";
        /// Hurwitz's zeta function.
        op Zeta = "chlo.zeta";
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        inferred results { result: INTEGERS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)"),
        infer: same_type,
    } for {
        /// The upper half of the whole product.
        op Mulhi = "chlo.mulhi" + Commutative;
    }

    family {
        operands { lhs: TENSOR, rhs: TENSOR }
        attributes { broadcast_dimensions?: I64Array }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::broadcast,
    } for {
        /// `stablehlo.add`, with broadcasting.
        op BroadcastAdd = "chlo.broadcast_add";
        /// `stablehlo.atan2`, with broadcasting.
        op BroadcastAtan2 = "chlo.broadcast_atan2";
        /// `stablehlo.divide`, with broadcasting.
        op BroadcastDiv = "chlo.broadcast_divide";
        /// `stablehlo.maximum`, with broadcasting.
        op BroadcastMax = "chlo.broadcast_maximum";
        /// `stablehlo.minimum`, with broadcasting.
        op BroadcastMin = "chlo.broadcast_minimum";
        /// `stablehlo.multiply`, with broadcasting.
        op BroadcastMul = "chlo.broadcast_multiply";
        /// `chlo.next_after`, with broadcasting.
        op BroadcastNextAfter = "chlo.broadcast_next_after";
        /// `chlo.polygamma`, with broadcasting.
        op BroadcastPolygamma = "chlo.broadcast_polygamma";
        /// `stablehlo.power`, with broadcasting.
        op BroadcastPow = "chlo.broadcast_power";
        /// `stablehlo.remainder`, with broadcasting.
        op BroadcastRem = "chlo.broadcast_remainder";
        /// `stablehlo.shift_left`, with broadcasting.
        op BroadcastShiftLeft = "chlo.broadcast_shift_left";
        /// `stablehlo.shift_right_arithmetic`, with broadcasting.
        op BroadcastShiftRightArithmetic = "chlo.broadcast_shift_right_arithmetic";
        /// `stablehlo.shift_right_logical`, with broadcasting.
        op BroadcastShiftRightLogical = "chlo.broadcast_shift_right_logical";
        /// `stablehlo.subtract`, with broadcasting.
        op BroadcastSubtract = "chlo.broadcast_subtract";
    }

    family {
        operands { lhs: BITS, rhs: BITS }
        attributes { broadcast_dimensions?: I64Array }
        inferred results { result: BITS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::broadcast,
    } for {
        /// `stablehlo.and`, with broadcasting.
        op BroadcastAnd = "chlo.broadcast_and";
        /// `stablehlo.or`, with broadcasting.
        op BroadcastOr = "chlo.broadcast_or";
        /// `stablehlo.xor`, with broadcasting.
        op BroadcastXor = "chlo.broadcast_xor";
    }

    family {
        operands { lhs: FLOATS, rhs: FLOATS }
        attributes { broadcast_dimensions?: I64Array }
        inferred results { result: FLOATS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::broadcast,
    } for {
        /// `chlo.zeta`, with broadcasting.
        op BroadcastZeta = "chlo.broadcast_zeta";
    }

    family {
        operands { lhs: FLOATS, rhs: FLOATS }
        attributes { broadcast_dimensions?: I64Array }
        inferred results { result: tensor_of(&COMPLEX) }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::broadcast_complex,
    } for {
        /// `stablehlo.complex`, with broadcasting.
        op BroadcastComplex = "chlo.broadcast_complex";
    }

    family {
        operands { lhs: TENSOR, rhs: TENSOR }
        attributes { broadcast_dimensions?: I64Array, comparison_direction: ComparisonDirection, compare_type?: ComparisonType }
        inferred results { result: BOOLEANS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::broadcast_compare,
    } for {
        /// `stablehlo.compare`, with broadcasting.
        op BroadcastCompare = "chlo.broadcast_compare";
    }

    family {
        operands { pred: BOOLEANS, on_true: TENSOR, on_false: TENSOR }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::broadcast_select,
    } for {
        /// `stablehlo.select`, with broadcasting.
        op BroadcastSelect = "chlo.broadcast_select";
    }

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
