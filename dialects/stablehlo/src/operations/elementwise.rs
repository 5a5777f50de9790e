//! The operations that compute each element from the same element of each operand.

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

    family {
        operands { operand: REALS }
        inferred results { result: REALS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// Rounds up.
        op Ceil = "stablehlo.ceil";
        /// Rounds down.
        op Floor = "stablehlo.floor";
        /// Rounds to the nearest integer, and a half away from zero.
        op Round = "stablehlo.round_nearest_afz";
        /// Rounds to the nearest integer, and a half to the even one.
        op RoundNearestEven = "stablehlo.round_nearest_even";
    }

    family {
        operands { operand: INTEGERS }
        inferred results { result: INTEGERS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// The number of zeros above the highest set bit.
        op Clz = "stablehlo.count_leading_zeros";
        /// The number of set bits.
        op PopulationCount = "stablehlo.popcnt";
    }

    family {
        operands { operand: BITS }
        inferred results { result: BITS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// Flips each bit.
        op Not = "stablehlo.not";
    }

    family {
        operands { operand: NUMBERS }
        inferred results { result: NUMBERS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// The opposite number.
        op Neg = "stablehlo.negate";
    }

    family {
        operands { operand: SIGNED_NUMBERS }
        inferred results { result: SIGNED_NUMBERS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// -1, 0 or 1, or a complex number of magnitude 1 in the same direction. A NaN and the sign of a zero are kept.
        op Sign = "stablehlo.sign";
    }

    family {
        operands { operand: SIGNED_NUMBERS }
        inferred results { result: ranked_tensor_of(&one_of(&[SIGNED, FLOAT, QUANTIZED])) }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::real_part,
    } for {
        /// The magnitude.
        op Abs = "stablehlo.abs";
    }

    family {
        operands { operand: FLOATS_OR_COMPLEX }
        inferred results { result: FLOATS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::real_part,
    } for {
        /// The real part.
        op Real = "stablehlo.real";
        /// The imaginary part, which is 0 for a float.
        op Imag = "stablehlo.imag";
    }

    family {
        operands { operand: QUANTIZED_TENSOR }
        inferred results { result: FLOATS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::dequantized,
    } for {
        /// The floats that quantized numbers stand for.
        op UniformDequantize = "stablehlo.uniform_dequantize";
    }

    family {
        operands { lhs: TENSOR, rhs: TENSOR }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// The greater, or NaN if either is. On booleans it is "or".
        op Max = "stablehlo.maximum" + Commutative;
        /// The lesser, or NaN if either is. On booleans it is "and".
        op Min = "stablehlo.minimum" + Commutative;
        /// The product. On booleans it is "and".
        op Mul = "stablehlo.multiply" + Commutative;
    }

    family {
        operands { lhs: NUMBERS, rhs: NUMBERS }
        inferred results { result: NUMBERS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// The quotient, which for integers is rounded toward zero.
        op Div = "stablehlo.divide";
        /// The first operand to the power of the second.
        op Pow = "stablehlo.power";
        /// The remainder, with the sign of the dividend.
        op Rem = "stablehlo.remainder";
        /// The difference.
        op Subtract = "stablehlo.subtract";
    }

    family {
        operands { lhs: INEXACT, rhs: INEXACT }
        inferred results { result: INEXACT }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// The angle of the point `(rhs, lhs)`.
        op Atan2 = "stablehlo.atan2";
    }

    family {
        operands { lhs: BITS, rhs: BITS }
        inferred results { result: BITS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// The bits that are set in both.
        op And = "stablehlo.and" + Commutative;
        /// The bits that are set in either.
        op Or = "stablehlo.or" + Commutative;
        /// The bits that are set in just one.
        op Xor = "stablehlo.xor" + Commutative;
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        inferred results { result: INTEGERS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// Shifts left. A shift by the width or more gives 0.
        op ShiftLeft = "stablehlo.shift_left";
        /// Shifts right, repeating the top bit.
        op ShiftRightArithmetic = "stablehlo.shift_right_arithmetic";
        /// Shifts right, with zeros. A shift by the width or more gives 0.
        op ShiftRightLogical = "stablehlo.shift_right_logical";
    }

    family {
        operands { a: FLOATS, b: FLOATS, c: FLOATS }
        inferred results { result: FLOATS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::same_type,
    } for {
        /// `a * b + c`, rounded once.
        op Fma = "stablehlo.fma";
    }

    family {
        operands { min: TENSOR, operand: TENSOR, max: TENSOR }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
        infer: infer::clamp,
    } for {
        /// The operand, brought between two bounds, each of which may be a scalar.
        op Clamp = "stablehlo.clamp";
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
