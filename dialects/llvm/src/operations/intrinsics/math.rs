//! Functions of numbers.

use marlstone_parser::prelude::*;

use crate::{attributes::*, constraints::*, verify};

operations! {
    group llvm_math_intrinsics;

    /// The absolute value of an integer.
    op Abs = "llvm.intr.abs" {
        operands { r#in: INTEGERS }
        attributes { is_int_min_poison: Bool }
        results { res: TYPE }
        traits { Pure }
    }

    family {
        operands { r#in: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The inverse cosine.
        op ACos = "llvm.intr.acos";
        /// The inverse sine.
        op ASin = "llvm.intr.asin";
        /// The inverse tangent.
        op ATan = "llvm.intr.atan";
        /// Rounds up.
        op FCeil = "llvm.intr.ceil";
        /// The cosine.
        op Cos = "llvm.intr.cos";
        /// The hyperbolic cosine.
        op Cosh = "llvm.intr.cosh";
        /// e to a power.
        op Exp = "llvm.intr.exp";
        /// Ten to a power.
        op Exp10 = "llvm.intr.exp10";
        /// Two to a power.
        op Exp2 = "llvm.intr.exp2";
        /// The absolute value of a float.
        op FAbs = "llvm.intr.fabs";
        /// Rounds down.
        op FFloor = "llvm.intr.floor";
        /// The natural logarithm.
        op Log = "llvm.intr.log";
        /// The decimal logarithm.
        op Log10 = "llvm.intr.log10";
        /// The binary logarithm.
        op Log2 = "llvm.intr.log2";
        /// Rounds in the current mode, raising no exception.
        op Nearbyint = "llvm.intr.nearbyint";
        /// Rounds in the current mode.
        op Rint = "llvm.intr.rint";
        /// Rounds to the nearest whole number, halves away from zero.
        op Round = "llvm.intr.round";
        /// Rounds to the nearest whole number, halves to the even one.
        op RoundEven = "llvm.intr.roundeven";
        /// The sine.
        op Sin = "llvm.intr.sin";
        /// The hyperbolic sine.
        op Sinh = "llvm.intr.sinh";
        /// The square root.
        op Sqrt = "llvm.intr.sqrt";
        /// The tangent.
        op Tan = "llvm.intr.tan";
        /// The hyperbolic tangent.
        op Tanh = "llvm.intr.tanh";
        /// Rounds towards zero.
        op FTrunc = "llvm.intr.trunc";
    }

    family {
        operands { a: FLOATS, b: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The angle of the point whose y and x are given.
        op ATan2 = "llvm.intr.atan2";
        /// The first float with the sign of the second.
        op CopySign = "llvm.intr.copysign";
        /// The greater float, or NaN if either is.
        op Maximum = "llvm.intr.maximum";
        /// The greater float, ignoring a NaN.
        op MaxNum = "llvm.intr.maxnum";
        /// The lesser float, or NaN if either is.
        op Minimum = "llvm.intr.minimum";
        /// The lesser float, ignoring a NaN.
        op MinNum = "llvm.intr.minnum";
        /// A float to the power of another.
        op Pow = "llvm.intr.pow";
    }

    family {
        operands { r#in: INTEGERS }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Turns the order of the bits around.
        op BitReverse = "llvm.intr.bitreverse";
        /// Turns the order of the bytes around.
        op ByteSwap = "llvm.intr.bswap";
        /// The number of bits set.
        op CtPop = "llvm.intr.ctpop";
    }

    family {
        operands { r#in: INTEGERS }
        attributes { is_zero_poison: Bool }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
    } for {
        /// The number of zeros above the highest one.
        op CountLeadingZeros = "llvm.intr.ctlz";
        /// The number of zeros below the lowest one.
        op CountTrailingZeros = "llvm.intr.cttz";
    }

    /// `llvm.fpext` in a floating-point environment that may not be the default one.
    op ConstrainedFPExtIntr = "llvm.intr.experimental.constrained.fpext" {
        operands { arg_0: TYPE }
        attributes { fp_exception_behavior as "fpExceptionBehavior": ExceptionBehavior }
        results { res: TYPE }
        traits { Pure }
        syntax: format("$arg_0 $fp_exception_behavior attr-dict `:` type($arg_0) `to` type(results)"),
    }

    family {
        operands { arg_0: TYPE }
        attributes { roundingmode: RoundingMode, fp_exception_behavior as "fpExceptionBehavior": ExceptionBehavior }
        results { res: TYPE }
        traits { Pure }
        syntax: format("$arg_0 $roundingmode $fp_exception_behavior attr-dict `:` type($arg_0) `to` type(results)"),
    } for {
        /// `llvm.fptrunc` in a floating-point environment that may not be the default one.
        op ConstrainedFPTruncIntr = "llvm.intr.experimental.constrained.fptrunc";
        /// `llvm.sitofp` in a floating-point environment that may not be the default one.
        op ConstrainedSIToFP = "llvm.intr.experimental.constrained.sitofp";
        /// `llvm.uitofp` in a floating-point environment that may not be the default one.
        op ConstrainedUIToFP = "llvm.intr.experimental.constrained.uitofp";
    }

    family {
        operands { a: FLOATS, b: FLOATS, c: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// `a * b + c`, rounded once.
        op FMA = "llvm.intr.fma";
        /// `a * b + c`, rounded once or twice.
        op FMulAdd = "llvm.intr.fmuladd";
    }

    /// Splits a float into a fraction and a power of two.
    op FractionExp = "llvm.intr.frexp" {
        operands { val: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        results { res: TYPE }
        traits { Pure }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { a: INTEGERS, b: INTEGERS, c: INTEGERS }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The high half of two joined integers, shifted left.
        op Fshl = "llvm.intr.fshl";
        /// The low half of two joined integers, shifted right.
        op Fshr = "llvm.intr.fshr";
    }

    /// Whether a float is in one of a set of classes.
    op IsFPClass = "llvm.intr.is.fpclass" {
        operands { r#in: FLOATS }
        attributes { bit: I32 }
        results { res: TYPE }
        traits { Pure }
    }

    family {
        operands { val: FLOATS, power: SIGNLESS_INTEGER }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        results { res: TYPE }
        traits { Pure }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// A float times two to the power of an integer.
        op LoadExp = "llvm.intr.ldexp";
        /// A float to the power of an integer.
        op PowI = "llvm.intr.powi";
    }

    family {
        operands { val: FLOATS }
        results { res: TYPE }
        traits { Pure }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Rounds in the current mode to a C `long long`.
        op Llrint = "llvm.intr.llrint";
        /// Rounds in the current mode to a C `long`.
        op Lrint = "llvm.intr.lrint";
        /// Rounds to the nearest C `long`.
        op Lround = "llvm.intr.lround";
    }

    /// Rounds to the nearest C `long long`.
    op Llround = "llvm.intr.llround" {
        operands { val: FLOAT }
        results { res: TYPE }
        traits { Pure }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { a: INTEGERS, b: INTEGERS }
        inferred results { res: TYPE }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The signed sum, clamped to the range of its type.
        op SAddSat = "llvm.intr.sadd.sat";
        /// The greater of two signed integers.
        op SMax = "llvm.intr.smax";
        /// The lesser of two signed integers.
        op SMin = "llvm.intr.smin";
        /// The signed left shift, clamped to the range of its type.
        op SSHLSat = "llvm.intr.sshl.sat";
        /// The signed difference, clamped to the range of its type.
        op SSubSat = "llvm.intr.ssub.sat";
        /// The unsigned sum, clamped to the range of its type.
        op UAddSat = "llvm.intr.uadd.sat";
        /// The greater of two unsigned integers.
        op UMax = "llvm.intr.umax";
        /// The lesser of two unsigned integers.
        op UMin = "llvm.intr.umin";
        /// The unsigned left shift, clamped to the range of its type.
        op USHLSat = "llvm.intr.ushl.sat";
        /// The unsigned difference, clamped to the range of its type.
        op USubSat = "llvm.intr.usub.sat";
    }

    family {
        operands { lhs: INTEGERS, rhs: INTEGERS }
        results { res: TYPE }
        traits { Pure, SameOperandsElementType }
    } for {
        /// The signed sum, and whether it overflowed.
        op SAddWithOverflow = "llvm.intr.sadd.with.overflow";
        /// The signed product, and whether it overflowed.
        op SMulWithOverflow = "llvm.intr.smul.with.overflow";
        /// The signed difference, and whether it overflowed.
        op SSubWithOverflow = "llvm.intr.ssub.with.overflow";
        /// The unsigned sum, and whether it overflowed.
        op UAddWithOverflow = "llvm.intr.uadd.with.overflow";
        /// The unsigned product, and whether it overflowed.
        op UMulWithOverflow = "llvm.intr.umul.with.overflow";
        /// The unsigned difference, and whether it overflowed.
        op USubWithOverflow = "llvm.intr.usub.with.overflow";
    }

    family {
        operands { a: INTEGERS, b: INTEGERS }
        results { res: INTEGERS }
        traits { Pure, SameTypeOperands }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
    } for {
        /// -1, 0 or 1, as one signed integer is below, equal to or above another.
        op SCmp = "llvm.intr.scmp";
        /// -1, 0 or 1, as one unsigned integer is below, equal to or above another.
        op UCmp = "llvm.intr.ucmp";
    }

    /// The sine and the cosine.
    op Sincos = "llvm.intr.sincos" {
        operands { val: FLOATS }
        attributes { fastmath_flags as "fastmathFlags": FastmathFlags = FastmathFlags::NONE }
        results { res: TYPE }
        traits { Pure }
        syntax: format("`(` operands `)` attr-dict `:` functional-type(operands, results)"),
        verify: verify::sincos,
    }
}
