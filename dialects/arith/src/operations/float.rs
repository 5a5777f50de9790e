//! Arithmetic on floats.

use crate::{FastMath, FloatPredicate};
use marlstone_parser::prelude::*;

operations! {
    group arith_float;

    family {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    } for {
        /// Adds floats.
        op AddF = "arith.addf" + Commutative;
        /// Divides floats.
        op DivF = "arith.divf";
        /// The larger of two floats. A NaN operand gives NaN, and +0 is above -0.
        op MaximumF = "arith.maximumf" + Commutative;
        /// The larger of two floats, ignoring an operand that is NaN.
        op MaxNumF = "arith.maxnumf" + Commutative;
        /// The smaller of two floats. A NaN operand gives NaN, and -0 is below +0.
        op MinimumF = "arith.minimumf" + Commutative;
        /// The smaller of two floats, ignoring an operand that is NaN.
        op MinNumF = "arith.minnumf" + Commutative;
        /// Multiplies floats.
        op MulF = "arith.mulf" + Commutative;
        /// What a truncating float division leaves. It has the sign of `lhs`.
        op RemF = "arith.remf";
        /// Subtracts floats.
        op SubF = "arith.subf";
    }

    /// Tests two floats with a predicate.
    op CmpF = "arith.cmpf" {
        operands { lhs: FLOAT_LIKE, rhs: FLOAT_LIKE }
        attributes { predicate: FloatPredicate, fastmath: FastMath = FastMath::NONE }
        inferred results { result: BOOL_LIKE }
        traits { Pure, SameTypeOperands, Elementwise }
        rules { derived("result", "lhs", bool_like) }
        syntax: format("$predicate `,` $lhs `,` $rhs (`fastmath` `` $fastmath^)? attr-dict `:` type($lhs)"),
    }

    /// Flips a float's sign.
    op NegF = "arith.negf" {
        operands { operand: FLOAT_LIKE }
        attributes { fastmath: FastMath = FastMath::NONE }
        inferred results { result: FLOAT_LIKE }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$operand (`fastmath` `` $fastmath^)? attr-dict `:` type($result)"),
    }
}
