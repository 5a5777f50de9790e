//! The operations that make a tensor of another shape from the same elements.

use super::prelude::*;

operations! {
    group stablehlo_layout;

    /// The same bits as another element type. A narrower one adds a last dimension, and a wider one takes it away.
    op BitcastConvert = "stablehlo.bitcast_convert" {
        operands { operand: TENSOR_OR_PER_AXIS }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format("$operand attr-dict `:` functional-type(operands, results)"),
        verify: verify::layout::bitcast_convert,
    }

    /// Repeats a tensor along new leading dimensions.
    op Broadcast = "stablehlo.broadcast" {
        operands { operand: TENSOR }
        attributes { broadcast_sizes: I64Array }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand `,` `sizes` `=` $broadcast_sizes attr-dict `:` functional-type(operands, results)"
        ),
        infer: infer::layout::broadcast,
    }

    /// Puts each dimension of a tensor at a place in the result, and repeats it along the others and along those of size 1.
    op BroadcastInDim = "stablehlo.broadcast_in_dim" {
        operands { operand: TENSOR_OR_PER_AXIS }
        attributes { broadcast_dimensions: I64Array }
        results { result: STATIC_OR_BOUNDED }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format(
            "$operand `,` `dims` `=` $broadcast_dimensions attr-dict `:` functional-type(operands, results)"
        ),
        verify: verify::layout::broadcast_in_dim,
    }

    /// `broadcast_in_dim` to a shape that a tensor gives.
    op DynamicBroadcastInDim = "stablehlo.dynamic_broadcast_in_dim" {
        operands { operand: TENSOR_OR_PER_AXIS, output_dimensions: STATIC_SIZES }
        attributes {
            broadcast_dimensions: I64Array,
            known_expanding_dimensions?: I64Array,
            known_nonexpanding_dimensions?: I64Array,
        }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        syntax: format(
            "$operand `,` $output_dimensions `,` `dims` `=` $broadcast_dimensions attr-dict `:` \
             functional-type(operands, results)"
        ),
        verify: verify::layout::dynamic_broadcast_in_dim,
    }

    /// Joins tensors end to end along one dimension.
    op Concatenate = "stablehlo.concatenate" {
        operands { inputs*: TENSOR }
        attributes { dimension: NonNegative<I64> }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "custom<Listed>($inputs) `dim` `=` $dimension attr-dict `:` functional-type(operands, results)"
        ).with(&[syntax::LISTED]),
        infer: infer::layout::concatenate,
    }

    /// Each element is its own index along one dimension.
    op Iota = "stablehlo.iota" {
        attributes { iota_dimension: NonNegative<I64> }
        results { result: all_of(&[NUMBERS, STATIC_SHAPE]) }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format("`dim` `=` $iota_dimension attr-dict `:` type($result)"),
        verify: verify::layout::iota,
    }

    /// `iota` in a shape that a tensor gives.
    op DynamicIota = "stablehlo.dynamic_iota" {
        operands { output_shape: STATIC_SIZES }
        attributes { iota_dimension: NonNegative<I64> }
        results { result: TENSOR }
        traits { NoMemoryEffect }
        syntax: format(
            "$output_shape `,` `dim` `=` $iota_dimension attr-dict `:` functional-type(operands, results)"
        ),
        verify: verify::layout::dynamic_iota,
    }

    /// Adds elements before, after and between those of each dimension. Negative padding at an edge removes some.
    op Pad = "stablehlo.pad" {
        operands { operand: TENSOR, padding_value: all_of(&[TENSOR, SCALAR]) }
        attributes { edge_padding_low: I64Array, edge_padding_high: I64Array, interior_padding: I64Array }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand `,` $padding_value `,` `low` `=` $edge_padding_low `,` `high` `=` $edge_padding_high `,` \
             `interior` `=` $interior_padding attr-dict `:` functional-type(operands, results)"
        ),
        infer: infer::layout::pad,
    }

    /// `pad` by amounts that tensors give.
    op DynamicPad = "stablehlo.dynamic_pad" {
        operands {
            operand: TENSOR,
            padding_value: all_of(&[TENSOR, SCALAR]),
            edge_padding_low: STATIC_SIZES,
            edge_padding_high: STATIC_SIZES,
            interior_padding: STATIC_SIZES,
        }
        results { result: TENSOR }
        traits { NoMemoryEffect }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::layout::dynamic_pad,
    }

    /// The same elements, in row-major order, in another shape.
    op Reshape = "stablehlo.reshape" {
        operands { operand: TENSOR_OR_PER_AXIS }
        results { result: STATIC_OR_BOUNDED }
        traits { NoMemoryEffect }
        implements { IF_STATIC }
        syntax: format("$operand attr-dict `:` functional-type(operands, results)"),
        verify: verify::layout::reshape,
    }

    /// `reshape` to a shape that a tensor gives.
    op DynamicReshape = "stablehlo.dynamic_reshape" {
        operands { operand: TENSOR_OR_PER_AXIS, output_shape: STATIC_SIZES }
        results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::layout::dynamic_reshape,
    }

    /// Reverses the order along some dimensions.
    op Reverse = "stablehlo.reverse" {
        operands { operand: TENSOR }
        attributes { dimensions: I64Array }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand `,` `dims` `=` $dimensions attr-dict `:` custom<SameType>(type($operand), type($result))"
        ).with(&[syntax::SAME_TYPE]),
        infer: infer::layout::reverse,
    }

    /// Dimension `i` of the result is dimension `permutation[i]` of the operand.
    op Transpose = "stablehlo.transpose" {
        operands { operand: TENSOR_OR_PER_AXIS }
        attributes { permutation: I64Array }
        inferred results { result: TENSOR_OR_PER_AXIS }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand `,` `dims` `=` $permutation attr-dict `:` functional-type(operands, results)"),
        infer: infer::layout::transpose,
        verify: verify::quantization::transpose,
    }

    /// The size of one dimension.
    op GetDimensionSize = "stablehlo.get_dimension_size" {
        operands { operand: TENSOR_OR_PER_AXIS }
        attributes { dimension: NonNegative<I64> }
        inferred results { result: I32_TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("$operand `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)"),
        infer: infer::layout::get_dimension_size,
    }

    /// Keeps only the first elements along one dimension.
    op SetDimensionSize = "stablehlo.set_dimension_size" {
        operands { operand: TENSOR, size: I32_TENSOR }
        attributes { dimension: NonNegative<I64> }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        syntax: format(
            "$operand `,` $size `,` `dim` `=` $dimension attr-dict `:` functional-type(operands, results)"
        ),
        infer: infer::layout::set_dimension_size,
    }
}
