//! Arithmetic on shapes, size by size.

use marlstone_parser::prelude::*;

use crate::{attributes::*, types::*, verify};

operations! {
    group tosa_shape_operations;

    family {
        operands { input1: SHAPE, input2: SHAPE }
        results { output: SHAPE }
        traits { Pure }
        rules { same_type(&["input1", "input2", "output"]), check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// The sums of two shapes.
        op AddShape = "tosa.add_shape";
        /// The quotients of two shapes, rounded up.
        op DivCeilShape = "tosa.div_ceil_shape";
        /// The quotients of two shapes, rounded down.
        op DivFloorShape = "tosa.div_floor_shape";
        /// The greater sizes of two shapes.
        op MaxShape = "tosa.max_shape";
        /// The lesser sizes of two shapes.
        op MinShape = "tosa.min_shape";
        /// The remainders of two shapes.
        op ModShape = "tosa.mod_shape";
        /// The products of two shapes.
        op MulShape = "tosa.mul_shape";
        /// The differences of two shapes.
        op SubShape = "tosa.sub_shape";
    }

    /// Joins shapes end to end.
    op ConcatShape = "tosa.concat_shape" {
        operands { input*: SHAPE }
        results { output: SHAPE }
        traits { Pure }
        rules { check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::concat_shape,
    }

    /// A constant shape.
    op ConstShape = "tosa.const_shape" {
        attributes { values: IndexElements }
        results { output: SHAPE }
        traits { ConstantLike, Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::const_shape,
    }

    /// The size of a tensor along an axis, as a shape of one entry.
    op Dim = "tosa.dim" {
        operands { input1: TENSOR_WITH_AXES }
        attributes { axis: I32 }
        results { output: SHAPE }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::dim,
    }

    family {
        operands { input: SHAPE }
        results { output: SHAPE }
        traits { Pure }
        rules { same_type(&["input", "output"]), check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    } for {
        /// Two to the power of each size.
        op Exp2Shape = "tosa.exp2_shape";
        /// The binary logarithm of each size, rounded up.
        op Log2CeilShape = "tosa.log2_ceil_shape";
        /// The binary logarithm of each size, rounded down.
        op Log2FloorShape = "tosa.log2_floor_shape";
    }

    /// A run of a shape's sizes.
    op SliceShape = "tosa.slice_shape" {
        operands { input: SHAPE, start: SCALAR_I32, size: SCALAR_I32 }
        results { output: SHAPE }
        traits { Pure }
        rules { check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::slice_shape,
    }
}
