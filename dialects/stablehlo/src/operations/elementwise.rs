//! The operations that compute each element from the same element of each operand.
//!
//! These have attributes, a verifier or a syntax of their own. The others are in `arithmetic`.

use super::prelude::*;

operations! {
    group stablehlo_elementwise;

    family {
        operands { operand: INEXACT }
        attributes { result_accuracy?: Qualified<ResultAccuracy> }
        inferred results { result: INEXACT }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
        verify: verify::attributes::result_accuracy,
    } for {
        /// The cube root.
        op Cbrt = "stablehlo.cbrt";
        /// The cosine.
        op Cosine = "stablehlo.cosine";
        /// `e` to the power of the operand.
        op Exp = "stablehlo.exponential";
        /// 2 to the power of the operand.
        op Exp2 = "stablehlo.exp2";
        /// `e` to the power of the operand, less 1.
        op Expm1 = "stablehlo.exponential_minus_one";
        /// The natural logarithm.
        op Log = "stablehlo.log";
        /// The natural logarithm of 1 more than the operand.
        op Log1p = "stablehlo.log_plus_one";
        /// The logarithm to base 2.
        op Log2 = "stablehlo.log2";
        /// `1 / (1 + exp(-x))`.
        op Logistic = "stablehlo.logistic";
        /// The reciprocal of the square root.
        op Rsqrt = "stablehlo.rsqrt";
        /// The sine.
        op Sine = "stablehlo.sine";
        /// The square root.
        op Sqrt = "stablehlo.sqrt";
        /// The tangent.
        op Tan = "stablehlo.tan";
        /// The hyperbolic tangent.
        op Tanh = "stablehlo.tanh";
    }

    /// The sum. On booleans it is "or".
    op Add = "stablehlo.add" {
        operands { lhs: TENSOR_OR_PER_AXIS, rhs: TENSOR_OR_PER_AXIS }
        inferred results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect, Commutative }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
        verify: verify::quantization::add,
    }

    /// The same numbers in another element type.
    op Convert = "stablehlo.convert" {
        operands { operand: TENSOR }
        results { result: TENSOR }
        traits { NoMemoryEffect, SameOperandsAndResultShape }
        implements { IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
    }

    /// Quantizes floats, or quantizes anew.
    op UniformQuantize = "stablehlo.uniform_quantize" {
        operands { operand: ranked_tensor_of(&one_of(&[FLOAT, QUANTIZED, PER_AXIS])) }
        results { result: QUANTIZED_TENSOR }
        traits { NoMemoryEffect, SameOperandsAndResultShape }
        implements { IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        verify: verify::quantization::quantize,
    }

    /// Whether a number is neither infinite nor NaN.
    op IsFinite = "stablehlo.is_finite" {
        operands { operand: REALS }
        inferred results { result: BOOLEANS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand attr-dict `:` functional-type(operands, results)"),
        infer: infer::booleans,
    }

    /// Whether a relation holds.
    op Compare = "stablehlo.compare" {
        operands { lhs: TENSOR, rhs: TENSOR }
        attributes { comparison_direction: ComparisonDirection, compare_type?: ComparisonType }
        inferred results { result: BOOLEANS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "`` $comparison_direction `,` $lhs `,` $rhs (`,` `` $compare_type^)? attr-dict `:` \
             functional-type(operands, results)"
        ),
        infer: infer::booleans,
    }

    /// The complex number with these real and imaginary parts.
    op Complex = "stablehlo.complex" {
        operands { lhs: ranked_tensor_of(&COMPLEX_PART), rhs: ranked_tensor_of(&COMPLEX_PART) }
        inferred results { result: ranked_tensor_of(&COMPLEX) }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_complex, syntax::print_complex),
        infer: infer::complex,
    }

    /// One element or the other, as a condition says. The condition may be a scalar.
    op Select = "stablehlo.select" {
        operands { pred: BOOLEANS, on_true: TENSOR, on_false: TENSOR }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_select, syntax::print_select),
        infer: infer::select,
    }

    /// Rounds to a float format with so many bits, and back.
    op ReducePrecision = "stablehlo.reduce_precision" {
        operands { operand: REALS }
        attributes { exponent_bits: Positive<I32>, mantissa_bits: NonNegative<I32> }
        inferred results { result: REALS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand `,` `format` `=` custom<Format>($exponent_bits, $mantissa_bits) attr-dict `:` \
             custom<SameType>(type($operand), type($result))"
        ).with(&[syntax::FLOAT_FORMAT, syntax::SAME_TYPE]),
        infer: infer::same_type,
    }
}
