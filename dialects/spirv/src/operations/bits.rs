//! Operations on the bits of integers.

use marlstone_parser::prelude::*;

use crate::{Specializable, constraints::*, rules::*};

operations! {
    group spirv_bits_operations;

    family {
        operands { operand: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure, SameOperandsAndResultType }
        syntax: format("$operand `:` type($operand) attr-dict"),
    } for {
        /// How many bits are set.
        op BitCount = "spirv.BitCount";
        /// Mirrors the bits.
        op BitReverse = "spirv.BitReverse";
        /// Flips every bit.
        op Not = "spirv.Not" implements { Specializable };
    }

    /// Overwrites `count` bits from `offset` with the low bits of `insert`.
    op BitFieldInsert = "spirv.BitFieldInsert" {
        operands { base: INTEGERS, insert: INTEGERS, offset: INTEGER, count: INTEGER }
        inferred results { result: INTEGERS }
        traits { Pure }
        rules { same_type(&["base", "insert", "result"]) }
        syntax: format("operands attr-dict `:` type($base) `,` type($offset) `,` type($count)"),
    }

    family {
        operands { base: INTEGERS, offset: INTEGER, count: INTEGER }
        inferred results { result: INTEGERS }
        traits { Pure }
        rules { same_type(&["base", "result"]) }
        syntax: format("operands attr-dict `:` type($base) `,` type($offset) `,` type($count)"),
    } for {
        /// Takes `count` bits from `offset`, extending their sign.
        op BitFieldSExtract = "spirv.BitFieldSExtract";
        /// Takes `count` bits from `offset`, extending with zeros.
        op BitFieldUExtract = "spirv.BitFieldUExtract";
    }

    family {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Commutative, Pure, SameOperandsAndResultType }
        implements { Specializable }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// The bits set in both.
        op BitwiseAnd = "spirv.BitwiseAnd";
        /// The bits set in either.
        op BitwiseOr = "spirv.BitwiseOr";
        /// The bits set in exactly one.
        op BitwiseXor = "spirv.BitwiseXor";
    }

    family {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure }
        rules { SAME_SHAPES, same_type(&["operand1", "result"]) }
        implements { Specializable }
        syntax: format("operands attr-dict `:` type($operand1) `,` type($operand2)"),
    } for {
        /// Shifts left, filling with zeros.
        op ShiftLeftLogical = "spirv.ShiftLeftLogical";
        /// Shifts right, filling with the sign.
        op ShiftRightArithmetic = "spirv.ShiftRightArithmetic";
        /// Shifts right, filling with zeros.
        op ShiftRightLogical = "spirv.ShiftRightLogical";
    }
}
