//! The special functions, which compute each element from the same element of each operand.

use marlstone_parser::prelude::*;
use marlstone_stablehlo::{
    infer::{booleans, same_type},
    verify::{AS_INFERRED, IF_STATIC},
};

use crate::constraints::*;

const UNARY: &str = "$operand attr-dict `:` type($operand) `->` type($result)";
const BINARY: &str = "$lhs `,` $rhs attr-dict `:` type($lhs) `,` type($rhs) `->` type($result)";

/// Declares families by their signature, their format, and the function that infers their result.
macro_rules! functions {
    ($(family ($($operands:tt)*) -> $result:ident, $format:ident, $infer:ident $members:tt)*) => {
        operations! {
            group chlo_functions;

            $(family {
                operands { $($operands)* }
                inferred results { result: $result }
                traits { NoMemoryEffect }
                rules { AS_INFERRED }
                implements { RefinesInferredResults, IF_STATIC }
                syntax: format($format),
                infer: $infer,
            } for $members)*
        }
    };
}

functions! {
    family (operand: INEXACT) -> INEXACT, UNARY, same_type {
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

    family (operand: COMPLEX_NUMBERS) -> COMPLEX_NUMBERS, UNARY, same_type {
        /// What the complex inverse sine and cosine have in common.
        op AsinAcosKernel = "chlo._asin_acos_kernel";
    }

    family (operand: FLOATS) -> FLOATS, UNARY, same_type {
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

    family (operand: FLOATS) -> BOOLEANS, UNARY, booleans {
        /// Whether a number is infinite.
        op IsInf = "chlo.is_inf";
        /// Whether a number is minus infinity.
        op IsNegInf = "chlo.is_neg_inf";
        /// Whether a number is plus infinity.
        op IsPosInf = "chlo.is_pos_inf";
    }

    family (lhs: FLOATS, rhs: FLOATS) -> FLOATS, BINARY, same_type {
        /// The float next to the first operand, toward the second.
        op NextAfter = "chlo.next_after";
        /// The derivative of `digamma` of the order that the first operand gives.
        op Polygamma = "chlo.polygamma";
        /// Hurwitz's zeta function.
        op Zeta = "chlo.zeta";
    }

    family (lhs: INTEGERS, rhs: INTEGERS) -> INTEGERS, BINARY, same_type {
        /// The upper half of the whole product.
        op Mulhi = "chlo.mulhi" + Commutative;
    }
}
