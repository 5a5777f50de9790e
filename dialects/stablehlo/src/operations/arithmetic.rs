//! The elementwise operations that have no attributes, and differ only in their types.

use super::prelude::*;

const MAGNITUDES: TypeConstraint = ranked_tensor_of(&one_of(&[SIGNED, FLOAT, QUANTIZED]));

/// Declares families by their signature, and by the function that infers their result.
macro_rules! arithmetic_operations {
    ($(family ($($operands:tt)*) -> $result:ident, infer::$infer:ident { $($members:tt)* })*) => {
        operations! {
            group stablehlo_arithmetic;

            $(family {
                operands { $($operands)* }
                inferred results { result: $result }
                traits { NoMemoryEffect }
                rules { AS_INFERRED }
                implements { RefinesInferredResults, IF_STATIC }
                syntax: custom(syntax::parse_elementwise, syntax::print_elementwise),
                infer: infer::$infer,
            } for { $($members)* })*
        }
    };
}

arithmetic_operations! {
    family (operand: REALS) -> REALS, infer::same_type {
        /// Rounds up.
        op Ceil = "stablehlo.ceil";
        /// Rounds down.
        op Floor = "stablehlo.floor";
        /// Rounds to the nearest integer, and a half away from zero.
        op Round = "stablehlo.round_nearest_afz";
        /// Rounds to the nearest integer, and a half to the even one.
        op RoundNearestEven = "stablehlo.round_nearest_even";
    }

    family (operand: INTEGERS) -> INTEGERS, infer::same_type {
        /// The number of zeros above the highest set bit.
        op Clz = "stablehlo.count_leading_zeros";
        /// The number of set bits.
        op PopulationCount = "stablehlo.popcnt";
    }

    family (operand: BITS) -> BITS, infer::same_type {
        /// Flips each bit.
        op Not = "stablehlo.not";
    }

    family (operand: NUMBERS) -> NUMBERS, infer::same_type {
        /// The opposite number.
        op Neg = "stablehlo.negate";
    }

    family (operand: SIGNED_NUMBERS) -> SIGNED_NUMBERS, infer::same_type {
        /// -1, 0 or 1, or a complex number of magnitude 1 in the same direction. A NaN and the sign of a zero are kept.
        op Sign = "stablehlo.sign";
    }

    family (operand: SIGNED_NUMBERS) -> MAGNITUDES, infer::real_part {
        /// The magnitude.
        op Abs = "stablehlo.abs";
    }

    family (operand: FLOATS_OR_COMPLEX) -> FLOATS, infer::real_part {
        /// The real part.
        op Real = "stablehlo.real";
        /// The imaginary part, which is 0 for a float.
        op Imag = "stablehlo.imag";
    }

    family (operand: QUANTIZED_TENSOR) -> FLOATS, infer::dequantized {
        /// The floats that quantized numbers stand for.
        op UniformDequantize = "stablehlo.uniform_dequantize";
    }

    family (lhs: TENSOR, rhs: TENSOR) -> TENSOR, infer::same_type {
        /// The greater, or NaN if either is. On booleans it is "or".
        op Max = "stablehlo.maximum" + Commutative;
        /// The lesser, or NaN if either is. On booleans it is "and".
        op Min = "stablehlo.minimum" + Commutative;
        /// The product. On booleans it is "and".
        op Mul = "stablehlo.multiply" + Commutative;
    }

    family (lhs: NUMBERS, rhs: NUMBERS) -> NUMBERS, infer::same_type {
        /// The quotient, which for integers is rounded toward zero.
        op Div = "stablehlo.divide";
        /// The first operand to the power of the second.
        op Pow = "stablehlo.power";
        /// The remainder, with the sign of the dividend.
        op Rem = "stablehlo.remainder";
        /// The difference.
        op Subtract = "stablehlo.subtract";
    }

    family (lhs: INEXACT, rhs: INEXACT) -> INEXACT, infer::same_type {
        /// The angle of the point `(rhs, lhs)`.
        op Atan2 = "stablehlo.atan2";
    }

    family (lhs: BITS, rhs: BITS) -> BITS, infer::same_type {
        /// The bits that are set in both.
        op And = "stablehlo.and" + Commutative;
        /// The bits that are set in either.
        op Or = "stablehlo.or" + Commutative;
        /// The bits that are set in just one.
        op Xor = "stablehlo.xor" + Commutative;
    }

    family (lhs: INTEGERS, rhs: INTEGERS) -> INTEGERS, infer::same_type {
        /// Shifts left. A shift by the width or more gives 0.
        op ShiftLeft = "stablehlo.shift_left";
        /// Shifts right, repeating the top bit.
        op ShiftRightArithmetic = "stablehlo.shift_right_arithmetic";
        /// Shifts right, with zeros. A shift by the width or more gives 0.
        op ShiftRightLogical = "stablehlo.shift_right_logical";
    }

    family (a: FLOATS, b: FLOATS, c: FLOATS) -> FLOATS, infer::same_type {
        /// `a * b + c`, rounded once.
        op Fma = "stablehlo.fma";
    }

    family (min: TENSOR, operand: TENSOR, max: TENSOR) -> TENSOR, infer::clamp {
        /// The operand, brought between two bounds, each of which may be a scalar.
        op Clamp = "stablehlo.clamp";
    }
}
