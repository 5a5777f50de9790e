//! Comparisons and booleans.

use marlstone_parser::prelude::*;

use crate::{Specializable, constraints::*, rules::*, verify};

operations! {
    group spirv_logic_operations;

    family {
        operands { operand1: FLOATS, operand2: FLOATS }
        inferred results { result: BOOLS }
        traits { Pure, SameTypeOperands }
        rules { SAME_SHAPES, derived("result", "operand1", bool_like) }
        syntax: format("$operand1 `,` $operand2 `:` type($operand1) attr-dict"),
    } for {
        /// `==` on floats, false if either is NaN.
        op FOrdEqual = "spirv.FOrdEqual" + Commutative;
        /// `>` on floats, false if either is NaN.
        op FOrdGreaterThan = "spirv.FOrdGreaterThan";
        /// `>=` on floats, false if either is NaN.
        op FOrdGreaterThanEqual = "spirv.FOrdGreaterThanEqual";
        /// `<` on floats, false if either is NaN.
        op FOrdLessThan = "spirv.FOrdLessThan";
        /// `<=` on floats, false if either is NaN.
        op FOrdLessThanEqual = "spirv.FOrdLessThanEqual";
        /// `!=` on floats, false if either is NaN.
        op FOrdNotEqual = "spirv.FOrdNotEqual" + Commutative;
        /// `==` on floats, true if either is NaN.
        op FUnordEqual = "spirv.FUnordEqual" + Commutative;
        /// `>` on floats, true if either is NaN.
        op FUnordGreaterThan = "spirv.FUnordGreaterThan";
        /// `>=` on floats, true if either is NaN.
        op FUnordGreaterThanEqual = "spirv.FUnordGreaterThanEqual";
        /// `<` on floats, true if either is NaN.
        op FUnordLessThan = "spirv.FUnordLessThan";
        /// `<=` on floats, true if either is NaN.
        op FUnordLessThanEqual = "spirv.FUnordLessThanEqual";
        /// `!=` on floats, true if either is NaN.
        op FUnordNotEqual = "spirv.FUnordNotEqual" + Commutative;
        /// Whether neither is NaN.
        op Ordered = "spirv.Ordered" + Commutative;
        /// Whether either is NaN.
        op Unordered = "spirv.Unordered" + Commutative;
    }

    family {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        inferred results { result: BOOLS }
        traits { Pure, SameTypeOperands }
        rules { SAME_SHAPES, derived("result", "operand1", bool_like) }
        implements { Specializable }
        syntax: format("$operand1 `,` $operand2 `:` type($operand1) attr-dict"),
    } for {
        /// Whether two integers are equal.
        op IEqual = "spirv.IEqual" + Commutative;
        /// Whether two integers differ.
        op INotEqual = "spirv.INotEqual" + Commutative;
        /// `>` on signed integers.
        op SGreaterThan = "spirv.SGreaterThan";
        /// `>=` on signed integers.
        op SGreaterThanEqual = "spirv.SGreaterThanEqual";
        /// `<` on signed integers.
        op SLessThan = "spirv.SLessThan";
        /// `<=` on signed integers.
        op SLessThanEqual = "spirv.SLessThanEqual";
        /// `>` on unsigned integers.
        op UGreaterThan = "spirv.UGreaterThan";
        /// `>=` on unsigned integers.
        op UGreaterThanEqual = "spirv.UGreaterThanEqual";
        /// `<` on unsigned integers.
        op ULessThan = "spirv.ULessThan";
        /// `<=` on unsigned integers.
        op ULessThanEqual = "spirv.ULessThanEqual";
    }

    family {
        operands { operand: FLOATS }
        inferred results { result: BOOLS }
        traits { Pure, SameTypeOperands }
        rules { SAME_SHAPES, derived("result", "operand", bool_like) }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// Whether a float is neither infinite nor NaN.
        op IsFinite = "spirv.IsFinite";
        /// Whether a float is an infinity.
        op IsInf = "spirv.IsInf";
        /// Whether a float is NaN.
        op IsNan = "spirv.IsNan";
    }

    family {
        operands { operand1: BOOLS, operand2: BOOLS }
        inferred results { result: BOOLS }
        traits { Commutative, Pure, SameTypeOperands }
        rules { SAME_SHAPES, derived("result", "operand1", bool_like) }
        implements { Specializable }
        syntax: format("$operand1 `,` $operand2 `:` type($operand1) attr-dict"),
    } for {
        /// Whether both hold.
        op LogicalAnd = "spirv.LogicalAnd";
        /// Whether both hold or neither does.
        op LogicalEqual = "spirv.LogicalEqual";
        /// Whether exactly one holds.
        op LogicalNotEqual = "spirv.LogicalNotEqual";
        /// Whether either holds.
        op LogicalOr = "spirv.LogicalOr";
    }

    /// Whether it does not hold.
    op LogicalNot = "spirv.LogicalNot" {
        operands { operand: BOOLS }
        inferred results { result: BOOLS }
        traits { Pure, SameTypeOperands }
        rules { SAME_SHAPES, derived("result", "operand", bool_like) }
        implements { Specializable }
        syntax: format("$operand `:` type($operand) attr-dict"),
    }

    /// Picks one of two values, by component if the condition is a vector.
    op Select = "spirv.Select" {
        operands { condition: BOOLS, true_value: SCALARS_OR_POINTER, false_value: SCALARS_OR_POINTER }
        inferred results { result: SCALARS_OR_POINTER }
        traits { Pure }
        rules { same_type(&["true_value", "false_value", "result"]) }
        implements { Specializable }
        syntax: format("operands attr-dict `:` type($condition) `,` type($result)"),
        verify: verify::select,
    }
}
