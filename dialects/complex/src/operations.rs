//! The declarations.

use marlstone_arith::FastMath;
use marlstone_parser::prelude::*;

use crate::verify;

const COMPLEX: TypeConstraint = complex_of(&ANY_FLOAT);

operations! {
    group complex_operations;

    family {
        operands { complex: COMPLEX }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: ANY_FLOAT }
        traits { Pure, Elementwise }
        rules { derived("result", "complex", element_type) }
        syntax: format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"),
    } for {
        /// The distance from zero.
        op Abs = "complex.abs";
        /// The angle from the positive real axis, in radians.
        op Angle = "complex.angle";
    }

    family {
        operands { lhs: COMPLEX, rhs: COMPLEX }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: COMPLEX }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    } for {
        /// Adds complex numbers.
        op Add = "complex.add";
        /// The two-argument arctangent, extended to complex numbers.
        op Atan2 = "complex.atan2";
        /// Divides complex numbers.
        op Div = "complex.div";
        /// Multiplies complex numbers.
        op Mul = "complex.mul";
        /// Raises `lhs` to a complex power.
        op Pow = "complex.pow";
        /// Subtracts complex numbers.
        op Sub = "complex.sub";
    }

    /// Reads a complex number's bits as an integer or float, or the other way round.
    op Bitcast = "complex.bitcast" {
        operands { operand: ANY_TYPE }
        results { result: ANY_TYPE }
        traits { Pure }
        syntax: format("$operand attr-dict `:` type($operand) `to` type($result)"),
        verify: verify::bitcast,
    }

    family {
        operands { complex: COMPLEX }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: COMPLEX }
        traits { SameOperandsAndResultType, Pure, Elementwise }
        syntax: format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"),
    } for {
        /// Flips the sign of the imaginary part.
        op Conj = "complex.conj";
        /// The cosine.
        op Cos = "complex.cos";
        /// e to the power of the operand.
        op Exp = "complex.exp";
        /// `exp(z) - 1`, accurate near zero.
        op Expm1 = "complex.expm1";
        /// The principal natural logarithm.
        op Log = "complex.log";
        /// `log(1 + z)`, accurate near zero.
        op Log1p = "complex.log1p";
        /// Flips the signs of both parts.
        op Neg = "complex.neg";
        /// One over the square root.
        op Rsqrt = "complex.rsqrt";
        /// The number of length 1 in the same direction, or zero for zero.
        op Sign = "complex.sign";
        /// The sine.
        op Sin = "complex.sin";
        /// The principal square root.
        op Sqrt = "complex.sqrt";
        /// The tangent.
        op Tan = "complex.tan";
        /// The hyperbolic tangent.
        op Tanh = "complex.tanh";
    }

    /// A complex number given as `[real, imaginary]`.
    op Constant = "complex.constant" {
        attributes { value: Array }
        results { complex: ANY_COMPLEX }
        traits { ConstantLike, Pure }
        implements { ResultNames::one("cst") }
        syntax: format("$value attr-dict `:` type($complex)"),
        verify: verify::constant,
    }

    /// A complex number from its two parts.
    op Create = "complex.create" {
        operands { real: ANY_FLOAT, imaginary: ANY_FLOAT }
        results { complex: COMPLEX }
        traits { Pure }
        rules {
            same_type(&["real", "imaginary"]),
            derived("real", "complex", element_type),
            derived("imaginary", "complex", element_type),
        }
        syntax: format("$real `,` $imaginary attr-dict `:` type($complex)"),
    }

    family {
        operands { lhs: COMPLEX, rhs: COMPLEX }
        inferred results { result: I1 }
        traits { Pure, Elementwise }
        rules { same_type(&["lhs", "rhs"]) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs)"),
    } for {
        /// Whether both parts are equal.
        op Equal = "complex.eq";
        /// Whether either part differs.
        op NotEqual = "complex.neq";
    }

    /// The imaginary part.
    op Im = "complex.im" {
        operands { complex: COMPLEX }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { imaginary: ANY_FLOAT }
        traits { Pure, Elementwise }
        rules { derived("imaginary", "complex", element_type) }
        syntax: format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"),
    }

    /// Raises `lhs` to an integer power.
    op Powi = "complex.powi" {
        operands { lhs: COMPLEX, rhs: SIGNLESS_INTEGER }
        attributes { fastmath?: FastMath }
        inferred results { result: COMPLEX }
        traits { Pure, Elementwise, SameOperandsAndResultShape }
        rules { same_type(&["lhs", "result"]) }
        syntax: format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result) `,` type($rhs)"),
    }

    /// The real part.
    op Re = "complex.re" {
        operands { complex: COMPLEX }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { real: ANY_FLOAT }
        traits { Pure, Elementwise }
        rules { derived("real", "complex", element_type) }
        syntax: format("$complex (`fastmath` `` $fastmath^)? attr-dict `:` type($complex)"),
    }
}
