//! The operations that take or replace parts of a tensor.

use super::prelude::*;

operations! {
    group stablehlo_indexing;

    /// A strided part.
    op Slice = "stablehlo.slice" {
        operands { operand: TENSOR }
        attributes { start_indices: I64Array, limit_indices: I64Array, strides: I64Array }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand custom<Ranges>($start_indices, $limit_indices, $strides) attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[syntax::RANGES]),
        infer: infer::indexing::slice,
    }

    /// `slice` by bounds and strides that tensors give.
    op RealDynamicSlice = "stablehlo.real_dynamic_slice" {
        operands { operand: TENSOR, start_indices: SIZES, limit_indices: SIZES, strides: SIZES }
        results { result: TENSOR }
        traits { NoMemoryEffect }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        verify: verify::indexing::real_dynamic_slice,
    }

    /// A part of fixed sizes. Its start is moved as far as it takes to lie inside.
    op DynamicSlice = "stablehlo.dynamic_slice" {
        operands { operand: TENSOR, start_indices*: all_of(&[INTEGERS, SCALAR]) }
        attributes { slice_sizes: I64Array }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format(
            "$operand `,` custom<Listed>($start_indices) `sizes` `=` $slice_sizes attr-dict `:` \
             functional-type(operands, results)"
        ).with(&[syntax::LISTED]),
        infer: infer::indexing::dynamic_slice,
    }

    /// A tensor with a part replaced. Its start is moved as far as it takes to lie inside.
    op DynamicUpdateSlice = "stablehlo.dynamic_update_slice" {
        operands { operand: TENSOR, update: TENSOR, start_indices*: all_of(&[INTEGERS, SCALAR]) }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults, IF_STATIC }
        syntax: format("operands attr-dict `:` functional-type(operands, results)"),
        infer: infer::indexing::dynamic_update_slice,
    }

    /// A slice of the operand for each index vector. Its start is moved as far as it takes to lie inside.
    op Gather = "stablehlo.gather" {
        operands { operand: TENSOR, start_indices: INTEGERS }
        attributes {
            dimension_numbers: GatherDimensionNumbers,
            slice_sizes: I64Array,
            indices_are_sorted?: Bool = false,
        }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::indexing::gather,
    }

    /// `gather` of slices whose sizes a tensor gives.
    op DynamicGather = "stablehlo.dynamic_gather" {
        operands { operand: TENSOR, start_indices: INTEGERS, slice_sizes: all_of(&[INTEGERS, STATIC_SIZES]) }
        attributes { dimension_numbers: GatherDimensionNumbers, indices_are_sorted?: Bool = false }
        inferred results { result: TENSOR }
        traits { NoMemoryEffect }
        rules { AS_INFERRED }
        implements { RefinesInferredResults }
        infer: infer::indexing::dynamic_gather,
    }

    /// Combines a slice of the updates into the inputs at each index vector. What lies outside is left out.
    op Scatter = "stablehlo.scatter" {
        operands {
            inputs*: TENSOR,
            scatter_indices: ranked_tensor_of(&one_of(&[ANY_INTEGER, INDEX])),
            updates*: TENSOR,
        }
        attributes {
            scatter_dimension_numbers: ScatterDimensionNumbers,
            indices_are_sorted?: Bool = false,
            unique_indices?: Bool = false,
        }
        results { results*: TENSOR }
        regions { update_computation: SINGLE_BLOCK }
        traits { RecursiveEffects }
        verify: verify::indexing::scatter,
    }

    /// Takes whole slices along one dimension, at each index.
    op TorchIndexSelect = "stablehlo.torch_index_select" {
        operands { operand: TENSOR, index: TENSOR }
        attributes { dim: I64, batch_dims: I64 }
        results { result: TENSOR }
        traits { NoMemoryEffect }
    }
}
