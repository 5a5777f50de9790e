//! The declarations.

use marlstone_arith::FastMath;
use marlstone_parser::prelude::*;

operations! {
    group math_operations;

    family {
        operands { operand: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    } for {
        /// A float without its sign.
        op AbsF = "math.absf";
        /// The angle whose cosine is the operand.
        op Acos = "math.acos";
        /// The inverse of `cosh`.
        op Acosh = "math.acosh";
        /// The angle whose sine is the operand.
        op Asin = "math.asin";
        /// The inverse of `sinh`.
        op Asinh = "math.asinh";
        /// The angle whose tangent is the operand.
        op Atan = "math.atan";
        /// The inverse of `tanh`.
        op Atanh = "math.atanh";
        /// The number whose cube is the operand.
        op Cbrt = "math.cbrt";
        /// Rounds up to a whole number.
        op Ceil = "math.ceil";
        /// The cosine of an angle in radians.
        op Cos = "math.cos";
        /// `(e^x + e^-x) / 2`
        op Cosh = "math.cosh";
        /// Gauss's error function.
        op Erf = "math.erf";
        /// `1 - erf(x)`, accurate for large `x`.
        op Erfc = "math.erfc";
        /// `e^x`
        op Exp = "math.exp";
        /// `2^x`
        op Exp2 = "math.exp2";
        /// `e^x - 1`, accurate near zero.
        op ExpM1 = "math.expm1";
        /// Rounds down to a whole number.
        op Floor = "math.floor";
        /// The logarithm to base e.
        op Log = "math.log";
        /// The logarithm to base 10.
        op Log10 = "math.log10";
        /// `log(1 + x)`, accurate near zero.
        op Log1p = "math.log1p";
        /// The logarithm to base 2.
        op Log2 = "math.log2";
        /// Rounds to the nearest whole number, and a tie away from zero.
        op Round = "math.round";
        /// Rounds to the nearest whole number, and a tie to the even one.
        op RoundEven = "math.roundeven";
        /// `1 / sqrt(x)`
        op Rsqrt = "math.rsqrt";
        /// The sine of an angle in radians.
        op Sin = "math.sin";
        /// `(e^x - e^-x) / 2`
        op Sinh = "math.sinh";
        /// The non-negative number whose square is the operand.
        op Sqrt = "math.sqrt";
        /// The tangent of an angle in radians.
        op Tan = "math.tan";
        /// `sinh(x) / cosh(x)`
        op Tanh = "math.tanh";
        /// Rounds toward zero to a whole number.
        op Trunc = "math.trunc";
    }

    family {
        operands { operand: INTEGER_LIKE }
        inferred results { result: INTEGER_LIKE }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$operand attr-dict `:` type($result)"),
    } for {
        /// The magnitude of a signed integer.
        op AbsI = "math.absi";
        /// How many zero bits stand above the highest one.
        op CountLeadingZeros = "math.ctlz";
        /// How many bits are set.
        op CtPop = "math.ctpop";
        /// How many zero bits stand below the lowest one.
        op CountTrailingZeros = "math.cttz";
    }

    family {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    } for {
        /// The angle of the point with y = `lhs` and x = `rhs`.
        op Atan2 = "math.atan2";
        /// The magnitude of `lhs` with the sign of `rhs`.
        op CopySign = "math.copysign";
        /// A float to the power of a float.
        op PowF = "math.powf";
    }

    /// The float nearest to `value` between `min` and `max`.
    op ClampF = "math.clampf" {
        operands { value: FLOAT_LIKE, min: FLOAT_LIKE, max: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$value `to` ` ` `[` $min `,` $max `]` (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    }

    /// `a * b + c`, rounded once.
    op Fma = "math.fma" {
        operands { a: FLOAT_LIKE, b: FLOAT_LIKE, c: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$a `,` $b `,` $c (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    }

    /// A float to the power of a signed integer.
    op FPowI = "math.fpowi" {
        operands { lhs: FLOAT_LIKE, rhs: INTEGER_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { SameOperandsAndResultShape, Pure, Elementwise }
        rules { same_type(&["lhs", "result"]) }
        syntax: format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs) `,` type($rhs)"),
    }

    /// A signed integer to the power of another.
    op IPowI = "math.ipowi" {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        inferred results { result: INTEGER_LIKE }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    }

    family {
        operands { operand: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: BOOL_LIKE }
        traits { Pure, Elementwise }
        rules { derived("result", "operand", bool_like) }
        syntax: format("$operand attr-dict `:` type($operand)"),
    } for {
        /// Whether a float is neither infinite nor NaN.
        op IsFinite = "math.isfinite";
        /// Whether a float is an infinity of either sign.
        op IsInf = "math.isinf";
        /// Whether a float is NaN.
        op IsNaN = "math.isnan";
        /// Whether a float is finite, not zero and not subnormal.
        op IsNormal = "math.isnormal";
    }

    /// The sine and the cosine of one angle.
    op Sincos = "math.sincos" {
        operands { operand: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { sin: FLOAT_LIKE, cos: FLOAT_LIKE }
        traits { SameOperandsAndResultShape, Pure, Elementwise }
        rules { same_type(&["operand", "sin", "cos"]) }
        implements { ResultNames::each(&["sin", "cos"]) }
        syntax: format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($operand)"),
    }
}
