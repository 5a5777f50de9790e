//! Sums, products and quotients.

use marlstone_parser::prelude::*;

use crate::{Specializable, constraints::*, enumerations::*, syntax, verify};

operations! {
    group spirv_arithmetic_operations;

    family {
        operands { operand1: FLOATS_OR_MATRIX, operand2: FLOATS_OR_MATRIX }
        inferred results { result: FLOATS_OR_MATRIX }
        traits { Pure }
        rules { same_type(&["operand1", "operand2", "result"]) }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// Adds floats.
        op FAdd = "spirv.FAdd" + Commutative;
        /// Divides floats.
        op FDiv = "spirv.FDiv";
        /// Multiplies floats.
        op FMul = "spirv.FMul" + Commutative;
        /// Subtracts floats.
        op FSub = "spirv.FSub";
    }

    family {
        operands { operand1: FLOATS, operand2: FLOATS }
        inferred results { result: FLOATS }
        traits { Pure }
        rules { same_type(&["operand1", "operand2", "result"]) }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// A float remainder with the divisor's sign.
        op FMod = "spirv.FMod";
        /// A float remainder with the dividend's sign.
        op FRem = "spirv.FRem";
    }

    /// Flips the sign of a float.
    op FNegate = "spirv.FNegate" {
        operands { operand: FLOATS_OR_MATRIX }
        inferred results { result: FLOATS_OR_MATRIX }
        traits { Pure }
        rules { same_type(&["operand", "result"]) }
        syntax: format("operands attr-dict `:` type($result)"),
    }

    family {
        operands { operand1: INTEGERS_OR_MATRIX, operand2: INTEGERS_OR_MATRIX }
        inferred results { result: INTEGERS_OR_MATRIX }
        traits { Pure }
        rules { same_type(&["operand1", "operand2", "result"]) }
        implements { Specializable }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// Adds integers, wrapping around.
        op IAdd = "spirv.IAdd" + Commutative;
        /// Multiplies integers, wrapping around.
        op IMul = "spirv.IMul" + Commutative;
        /// Subtracts integers, wrapping around.
        op ISub = "spirv.ISub";
        /// Divides signed integers.
        op SDiv = "spirv.SDiv";
        /// Divides unsigned integers.
        op UDiv = "spirv.UDiv";
    }

    family {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        results { result: STRUCT }
        traits { Pure }
        syntax: custom(syntax::parse_extended, syntax::print_extended),
        verify: verify::extended,
    } for {
        /// A structure of the sum and its carry.
        op IAddCarry = "spirv.IAddCarry" + Commutative;
        /// A structure of the difference and its borrow.
        op ISubBorrow = "spirv.ISubBorrow";
        /// A structure of the low and high halves of a signed product.
        op SMulExtended = "spirv.SMulExtended" + Commutative;
        /// A structure of the low and high halves of an unsigned product.
        op UMulExtended = "spirv.UMulExtended" + Commutative;
    }

    /// Sums the products of two float vectors' components.
    op Dot = "spirv.Dot" {
        operands { vector1: DOT_FACTOR, vector2: DOT_FACTOR }
        results { result: FLOAT_OR_BF16 }
        traits { Pure }
        rules { same_type(&["vector1", "vector2"]), same_element_type(&["vector1", "result"]) }
        syntax: format("operands attr-dict `:` type($vector1) `->` type($result)"),
    }

    family {
        operands { operand1: INTEGERS, operand2: INTEGERS }
        inferred results { result: INTEGERS }
        traits { Pure }
        rules { same_type(&["operand1", "operand2", "result"]) }
        implements { Specializable }
        syntax: format("operands attr-dict `:` type($result)"),
    } for {
        /// A signed remainder with the divisor's sign.
        op SMod = "spirv.SMod";
        /// A signed remainder with the dividend's sign.
        op SRem = "spirv.SRem";
        /// An unsigned remainder.
        op UMod = "spirv.UMod";
    }

    /// Zero minus an integer.
    op SNegate = "spirv.SNegate" {
        operands { operand: INTEGERS_OR_MATRIX }
        inferred results { result: INTEGERS_OR_MATRIX }
        traits { Pure }
        rules { same_type(&["operand", "result"]) }
        implements { Specializable }
        syntax: format("operands attr-dict `:` type($result)"),
    }

    /// Multiplies each component by one float.
    op VectorTimesScalar = "spirv.VectorTimesScalar" {
        operands { vector: SHORT_FLOAT_VECTOR, scalar: FLOAT }
        results { result: SHORT_FLOAT_VECTOR }
        traits { Pure }
        rules { same_type(&["vector", "result"]), derived("scalar", "vector", component_type) }
        syntax: format("operands attr-dict `:` `(` type(operands) `)` `->` type($result)"),
    }

    family {
        operands { vector1: INTEGERS, vector2: INTEGERS }
        attributes { format?: PackedVectorFormat }
        results { result: INTEGER }
        traits { Pure }
        rules { same_type(&["vector1", "vector2"]) }
        syntax: format("$vector1 `,` $vector2 (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)"),
        verify: verify::integer_dot,
    } for {
        /// The inner product of signed vectors.
        op SDot = "spirv.SDot" + Commutative;
        /// The inner product of a signed and an unsigned vector.
        op SUDot = "spirv.SUDot";
        /// The inner product of unsigned vectors.
        op UDot = "spirv.UDot" + Commutative;
    }

    family {
        operands { vector1: INTEGERS, vector2: INTEGERS, accumulator: INTEGER }
        attributes { format?: PackedVectorFormat }
        inferred results { result: INTEGER }
        traits { Pure }
        rules { same_type(&["vector1", "vector2"]), same_type(&["accumulator", "result"]) }
        syntax: format(
            "$vector1 `,` $vector2 `,` $accumulator (`,` $format^)? attr-dict `:` type($vector1) `->` type($result)"
        ),
        verify: verify::integer_dot,
    } for {
        /// Adds the inner product of signed vectors to a total, saturating.
        op SDotAccSat = "spirv.SDotAccSat";
        /// Adds the inner product of a signed and an unsigned vector to a total, saturating.
        op SUDotAccSat = "spirv.SUDotAccSat";
        /// Adds the inner product of unsigned vectors to a total, saturating.
        op UDotAccSat = "spirv.UDotAccSat";
    }
}
