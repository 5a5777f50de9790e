//! Arithmetic on integers and indices.

use crate::{IntegerOverflow, IntegerPredicate, fold, names};
use marlstone_parser::prelude::*;

operations! {
    group arith_integer;

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        attributes { overflow_flags as "overflowFlags": IntegerOverflow = IntegerOverflow::NONE }
        inferred results { result: INTEGER_LIKE }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$lhs `,` $rhs (`overflow` `` $overflow_flags^)? attr-dict `:` type($result)"),
    } for {
        /// Adds integers, wrapping unless a flag rules overflow out.
        op AddI = "arith.addi" + Commutative;
        /// Shifts bits up, filling with zeros. A shift by the width or more is poison.
        op ShLI = "arith.shli";
        /// Subtracts integers, wrapping unless a flag rules overflow out.
        op SubI = "arith.subi";
    }

    /// Adds unsigned integers, and gives the carry too.
    op AddUIExtended = "arith.addui_extended" {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        results { sum: INTEGER_LIKE, overflow: BOOL_LIKE }
        traits { Pure, Commutative, Elementwise }
        rules { same_type(&["lhs", "rhs", "sum"]) }
        implements { ResultNames::each(&["sum", "overflow"]) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($sum) `,` type($overflow)"),
    }

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        inferred results { result: INTEGER_LIKE }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    } for {
        /// The bits set in both operands.
        op AndI = "arith.andi" + Commutative;
        /// The bits set in either operand.
        op OrI = "arith.ori" + Commutative;
    }

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        inferred results { result: INTEGER_LIKE }
        traits { SameOperandsAndResultType, NoMemoryEffect, Elementwise }
        implements { SpeculatableIf(fold::division_is_safe) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    } for {
        /// Divides signed integers, rounding up.
        op CeilDivSI = "arith.ceildivsi";
        /// Divides unsigned integers, rounding up.
        op CeilDivUI = "arith.ceildivui";
    }

    /// Tests two integers with a predicate.
    op CmpI = "arith.cmpi" {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        attributes { predicate: IntegerPredicate }
        inferred results { result: BOOL_LIKE }
        traits { Pure, SameTypeOperands, Elementwise }
        rules { derived("result", "lhs", bool_like) }
        syntax: format("$predicate `,` $lhs `,` $rhs attr-dict `:` type($lhs)"),
    }

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        flags { is_exact as "isExact" }
        inferred results { result: INTEGER_LIKE }
        traits { SameOperandsAndResultType, NoMemoryEffect, Elementwise }
        implements { SpeculatableIf(fold::division_is_safe) }
        syntax: format("$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)"),
    } for {
        /// Divides signed integers, rounding toward zero.
        op DivSI = "arith.divsi";
        /// Divides unsigned integers, rounding down.
        op DivUI = "arith.divui";
    }

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        inferred results { result: INTEGER_LIKE }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($result)"),
    } for {
        /// Divides signed integers, rounding down.
        op FloorDivSI = "arith.floordivsi";
        /// The larger of two signed integers.
        op MaxSI = "arith.maxsi" + Commutative;
        /// The larger of two unsigned integers.
        op MaxUI = "arith.maxui" + Commutative;
        /// The smaller of two signed integers.
        op MinSI = "arith.minsi" + Commutative;
        /// The smaller of two unsigned integers.
        op MinUI = "arith.minui" + Commutative;
        /// What a signed division leaves. It has the sign of `lhs`.
        op RemSI = "arith.remsi";
        /// What an unsigned division leaves.
        op RemUI = "arith.remui";
        /// The bits set in exactly one operand.
        op XOrI = "arith.xori" + Commutative;
    }

    /// Multiplies integers, wrapping unless a flag rules overflow out.
    op MulI = "arith.muli" {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        attributes { overflow_flags as "overflowFlags": IntegerOverflow = IntegerOverflow::NONE }
        inferred results { result: INTEGER_LIKE }
        traits { Commutative, Pure, SameOperandsAndResultType, Elementwise }
        implements { ResultNames::with(names::scaled_size) }
        syntax: format("$lhs `,` $rhs (`overflow` `` $overflow_flags^)? attr-dict `:` type($result)"),
    }

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        inferred results { low: INTEGER_LIKE, high: INTEGER_LIKE }
        traits { Pure, Elementwise }
        rules { same_type(&["lhs", "rhs", "low", "high"]) }
        implements { ResultNames::each(&["low", "high"]) }
        syntax: format("$lhs `,` $rhs attr-dict `:` type($lhs)"),
    } for {
        /// Both halves of the full product of signed integers.
        op MulSIExtended = "arith.mulsi_extended" + Commutative;
        /// Both halves of the full product of unsigned integers.
        op MulUIExtended = "arith.mului_extended" + Commutative;
    }

    family {
        operands { lhs: INTEGER_LIKE, rhs: INTEGER_LIKE }
        flags { is_exact as "isExact" }
        inferred results { result: INTEGER_LIKE }
        traits { Pure, SameOperandsAndResultType, Elementwise }
        syntax: format("$lhs `,` $rhs (`exact` $is_exact^)? attr-dict `:` type($result)"),
    } for {
        /// Shifts bits down, repeating the sign bit. A shift by the width or more is poison.
        op ShRSI = "arith.shrsi";
        /// Shifts bits down, filling with zeros. A shift by the width or more is poison.
        op ShRUI = "arith.shrui";
    }
}
