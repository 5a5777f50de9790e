//! Operations that act on each element alone. Those with several inputs broadcast dimensions of size 1.

use marlstone_parser::prelude::*;

use crate::{attributes::*, infer, syntax, types::*, verify};

operations! {
    group tosa_elementwise_operations;

    family {
        operands { input1: TENSOR }
        results { output: TENSOR }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType, ResultsBroadcastableShape, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The absolute value.
        op Abs = "tosa.abs";
        /// Flips every bit.
        op BitwiseNot = "tosa.bitwise_not";
        /// Rounds up to a whole number.
        op Ceil = "tosa.ceil";
        /// The number of zero bits above the highest one.
        op Clz = "tosa.clz";
        /// e to the power of each element.
        op Exp = "tosa.exp";
        /// Rounds down to a whole number.
        op Floor = "tosa.floor";
        /// The natural logarithm.
        op Log = "tosa.log";
        /// One divided by each element.
        op Reciprocal = "tosa.reciprocal";
        /// One divided by the square root.
        op Rsqrt = "tosa.rsqrt";
    }

    family {
        operands { input1: TENSOR, input2: TENSOR }
        results { output: TENSOR }
        traits { SameOperandsAndResultElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The sum.
        op Add = "tosa.add" + Commutative;
        /// The bits set in both inputs.
        op BitwiseAnd = "tosa.bitwise_and" + Commutative;
        /// The bits set in either input.
        op BitwiseOr = "tosa.bitwise_or" + Commutative;
        /// The bits set in exactly one input.
        op BitwiseXor = "tosa.bitwise_xor" + Commutative;
        /// Shifts left, filling with zeros.
        op LogicalLeftShift = "tosa.logical_left_shift";
        /// Shifts right, filling with zeros.
        op LogicalRightShift = "tosa.logical_right_shift";
        /// The first input to the power of the second.
        op Pow = "tosa.pow";
        /// The difference.
        op Sub = "tosa.sub";
    }

    /// Multiplies in 64 bits, then shifts right and rounds.
    op ApplyScale = "tosa.apply_scale" {
        operands { value: INTEGERS, multiplier: INTEGERS, shift: BYTES }
        attributes { rounding_mode: RoundingMode }
        results { output: INTEGERS }
        traits { Pure, Elementwise }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
    }

    /// Shifts right, keeping the sign, and rounds if asked.
    op ArithmeticRightShift = "tosa.arithmetic_right_shift" {
        operands { input1: TENSOR, input2: TENSOR }
        attributes { round: Bool }
        results { output: TENSOR }
        traits { SameOperandsAndResultElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    /// Converts to another element type.
    op Cast = "tosa.cast" {
        operands { input: TENSOR }
        results { output: TENSOR }
        traits { Pure, SameOperandsAndResultShape }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    /// Multiplies each block of small numbers by its scale.
    op CastFromBlockScaled = "tosa.cast_from_block_scaled" {
        operands { input_data: BLOCK_DATA, input_scale: BLOCK_SCALES }
        attributes { block_size: BlockSize }
        results { output_data: TENSOR_WITH_AXES }
        traits { Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::cast_from_block_scaled,
    }

    /// Splits each block into a scale and small numbers.
    op CastToBlockScaled = "tosa.cast_to_block_scaled" {
        operands { input_data: TENSOR_WITH_AXES }
        attributes { block_size: BlockSize }
        results { output_data: BLOCK_DATA, output_scale: BLOCK_SCALES }
        traits { Pure }
        implements { ResultNames::each(&["output_data", "output_scale"]) }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::cast_to_block_scaled,
    }

    /// Limits each element to a range.
    op Clamp = "tosa.clamp" {
        operands { input: TENSOR }
        attributes { min_val: Number, max_val: Number, nan_mode: NanPropagationMode = NanPropagationMode::Propagate }
        results { output: TENSOR }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType, ResultsBroadcastableShape, Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::clamp,
    }

    family {
        operands { input1: FLOAT_TENSOR }
        results { output: FLOAT_TENSOR }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType, ResultsBroadcastableShape, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The cosine.
        op Cos = "tosa.cos";
        /// The sine.
        op Sin = "tosa.sin";
    }

    /// Whether the inputs are equal.
    op Equal = "tosa.equal" {
        operands { input1: TENSOR, input2: TENSOR }
        inferred results { output: BOOL_TENSOR }
        traits { Commutative, SameOperandsElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        implements { RefinesInferredResults }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::comparison,
    }

    family {
        operands { input: TENSOR }
        results { output: TENSOR }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType, ResultsBroadcastableShape, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The error function.
        op Erf = "tosa.erf";
        /// The logistic function.
        op Sigmoid = "tosa.sigmoid";
        /// The hyperbolic tangent.
        op Tanh = "tosa.tanh";
    }

    family {
        operands { input1: TENSOR, input2: TENSOR }
        results { output: BOOL_TENSOR }
        traits { SameOperandsElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Whether the first input is above the second.
        op Greater = "tosa.greater";
        /// Whether the first input is at least the second.
        op GreaterEqual = "tosa.greater_equal";
    }

    /// The quotient of integers, rounded towards zero.
    op IntDiv = "tosa.intdiv" {
        operands { input1: WIDE_INTEGER_TENSOR, input2: WIDE_INTEGER_TENSOR }
        results { output: WIDE_INTEGER_TENSOR }
        traits { SameOperandsAndResultElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { input1: BOOL_TENSOR, input2: BOOL_TENSOR }
        results { output: BOOL_TENSOR }
        traits { SameOperandsAndResultElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Whether both inputs are true.
        op LogicalAnd = "tosa.logical_and" + Commutative;
        /// Whether either input is true.
        op LogicalOr = "tosa.logical_or" + Commutative;
        /// Whether exactly one input is true.
        op LogicalXor = "tosa.logical_xor" + Commutative;
    }

    /// Whether the input is false.
    op LogicalNot = "tosa.logical_not" {
        operands { input1: BOOL_TENSOR }
        results { output: BOOL_TENSOR }
        traits { SameOperandsAndResultShape, SameOperandsAndResultElementType, ResultsBroadcastableShape, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    family {
        operands { input1: TENSOR, input2: TENSOR }
        attributes { nan_mode: NanPropagationMode = NanPropagationMode::Propagate }
        results { output: TENSOR }
        traits { SameOperandsAndResultElementType, ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
    } for {
        /// The greater input.
        op Maximum = "tosa.maximum" + Commutative;
        /// The lesser input.
        op Minimum = "tosa.minimum" + Commutative;
    }

    /// The product, which for integers is then shifted right and rounded.
    op Mul = "tosa.mul" {
        operands { input1: TENSOR, input2: TENSOR, shift: SCALAR_I8 }
        results { output: TENSOR }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::mul,
    }

    /// Changes the sign, measured from the zero points.
    op Negate = "tosa.negate" {
        operands { input1: TENSOR, input1_zp: ZERO_POINT, output_zp: ZERO_POINT }
        results { output: TENSOR }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::negate,
    }

    /// Moves integers to another scale and zero point.
    op Rescale = "tosa.rescale" {
        operands { input: TENSOR, multiplier: MULTIPLIERS, shift: SHIFTS, input_zp: ZERO_POINT, output_zp: ZERO_POINT }
        attributes {
            scale32: Bool,
            rounding_mode: RoundingMode,
            per_channel: Bool,
            input_unsigned: Bool,
            output_unsigned: Bool,
        }
        results { output: TENSOR }
        traits { Pure }
        syntax: custom(syntax::parse_with_modes, syntax::print_with_modes),
        verify: verify::rescale,
    }

    /// The second input where the first is true, and the third elsewhere.
    op Select = "tosa.select" {
        operands { input1: BOOL_TENSOR, input2: TENSOR, input3: TENSOR }
        results { output: TENSOR }
        traits { ResultsBroadcastableShape, SameOperandsAndResultRank, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::select,
    }

    /// Looks each element up in a table, interpolating for 16-bit ones.
    op Table = "tosa.table" {
        operands { input1: TENSOR, table: TENSOR_1D }
        results { output: TENSOR }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::table,
    }
}
