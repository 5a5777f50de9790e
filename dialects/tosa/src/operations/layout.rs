//! Operations that move elements without changing them.

use marlstone_parser::prelude::*;

use crate::{infer, types::*, verify};

operations! {
    group tosa_layout_operations;

    /// Joins tensors along an axis.
    op Concat = "tosa.concat" {
        required operands { input1*: TENSOR_WITH_AXES }
        attributes { axis: I32 }
        inferred results { output: TENSOR_WITH_AXES }
        traits { Pure }
        implements { RefinesInferredResults }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::concat,
        verify: verify::concat,
    }

    /// The rows that indices choose from each matrix of a batch.
    op Gather = "tosa.gather" {
        operands { values: TENSOR_3D, indices: INDICES }
        results { output: TENSOR_3D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::gather,
    }

    /// The input itself.
    op Identity = "tosa.identity" {
        operands { input1: TENSOR }
        results { output: TENSOR }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
    }

    /// Surrounds a tensor with a constant.
    op Pad = "tosa.pad" {
        operands { input1: TENSOR_WITH_AXES, padding: SHAPE, pad_const: SCALAR }
        results { output: TENSOR_WITH_AXES }
        traits { Pure }
        rules { check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::pad,
    }

    /// The same elements in another shape, of which one size may be -1 to be worked out.
    op Reshape = "tosa.reshape" {
        operands { input1: TENSOR, shape: SHAPE }
        inferred results { output: TENSOR }
        traits { Pure }
        rules { check(verify::resolvable) }
        implements { RefinesInferredResults }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::reshape,
        verify: verify::reshape,
    }

    /// Turns the order along an axis around.
    op Reverse = "tosa.reverse" {
        operands { input1: TENSOR_WITH_AXES }
        attributes { axis: I32 }
        results { output: TENSOR_WITH_AXES }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::reverse,
    }

    /// Replaces the rows that indices choose in each matrix of a batch.
    op Scatter = "tosa.scatter" {
        operands { values_in: TENSOR_3D, indices: INDICES, input: TENSOR_3D }
        results { values_out: TENSOR_3D }
        traits { Pure }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::scatter,
    }

    /// A box of elements.
    op Slice = "tosa.slice" {
        operands { input1: TENSOR_WITH_AXES, start: SHAPE, size: SHAPE }
        results { output: TENSOR_WITH_AXES }
        traits { Pure }
        rules { check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::slice,
    }

    /// Repeats a tensor along each axis.
    op Tile = "tosa.tile" {
        operands { input1: TENSOR_WITH_AXES, multiples: SHAPE }
        results { output: TENSOR_WITH_AXES }
        traits { Pure }
        rules { check(verify::resolvable) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::tile,
    }

    /// Reorders the axes.
    op Transpose = "tosa.transpose" {
        operands { input1: TENSOR_WITH_AXES }
        attributes { perms: I32Array }
        results { output: TENSOR_WITH_AXES }
        traits { Pure }
        rules { same_element_type(&["input1", "output"]) }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::transpose,
    }
}
