//! The declarations. Each result is the new value of an output.

use marlstone_parser::prelude::*;

use crate::verify;

operations! {
    group tm_tensor_operations;

    /// Running totals along a dimension. The outputs are the totals, and the one that they start from and end as.
    ///
    /// The region gets the total so far and an element. An inclusive scan starts with the first element instead.
    op Scan = "tm_tensor.scan" {
        operands { inputs*: RANKED_TENSOR, outputs*: RANKED_TENSOR }
        attributes { dimension: I64, inclusive: Bool }
        results { results*: RANKED_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "`dimension` `(` $dimension `)` `inclusive` `(` $inclusive `)` attr-dict \
             `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)` \
             $region (`->` type($results)^)?"
        ),
        verify: verify::scan,
    }

    /// Combines slices into a tensor. The inputs are the slices and a row of indices for each, whose columns are for the
    /// dimensions in `dimension_map`. The region gets the new element and the old one.
    op Scatter = "tm_tensor.scatter" {
        operands { inputs*: RANKED_TENSOR, outputs*: RANKED_TENSOR }
        attributes { dimension_map: I64Array, unique_indices: Bool }
        results { results*: RANKED_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "attr-dict `unique_indices` `(` $unique_indices `)` \
             (`ins` `(` $inputs^ `:` type($inputs) `)`)? `outs` `(` $outputs `:` type($outputs) `)` \
             $region (`->` type($results)^)?"
        ),
        verify: verify::scatter,
    }

    /// Sorts the outputs together. The region gets two elements of each in turn, and says whether they are in order.
    op Sort = "tm_tensor.sort" {
        operands { inputs*: ANY_TYPE, outputs*: RANKED_TENSOR }
        attributes { dimension: I64 }
        results { results*: RANKED_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "attr-dict `dimension` `(` $dimension `)` \
             (`ins` `(` $inputs^ `:` type($inputs) `)`)? `outs` `(` $outputs `:` type($outputs) `)` \
             $region (`->` type($results)^)?"
        ),
        verify: verify::sort,
    }

    /// The first few elements along a dimension, and their indices. The inputs are the elements and perhaps their indices,
    /// and the outputs hold the candidates to start with. The region says whether one element comes before another.
    op TopK = "tm_tensor.topk" {
        operands { inputs*: RANKED_TENSOR, outputs*: RANKED_TENSOR }
        attributes { dimension: I64 }
        results { results*: RANKED_TENSOR }
        regions { region: SINGLE_BLOCK }
        traits { OperandSegments, RecursiveEffects }
        rules { terminated_by(YieldOperation::definition) }
        syntax: format(
            "attr-dict `dimension` `(` $dimension `)` \
             `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)` \
             $region (`->` type($results)^)?"
        ),
        verify: verify::top_k,
    }

    /// softmax(scale · Q Kᵀ + mask) V, from the inputs Q, K, V and perhaps a mask. A mask of truths says what to keep.
    /// The scale is 1 / √depth by default.
    op Attention = "tm_tensor.attention" {
        operands { inputs*: RANKED_TENSOR, outputs*: RANKED_TENSOR }
        attributes { scale?: F64 }
        results { results*: RANKED_TENSOR }
        traits { OperandSegments, Pure }
        syntax: format(
            "attr-dict `ins` `(` $inputs `:` type($inputs) `)` `outs` `(` $outputs `:` type($outputs) `)` \
             (`->` type($results)^)?"
        ),
        verify: verify::attention,
    }

    /// Ends a region.
    op Yield = "tm_tensor.yield" {
        operands { values*: ANY_TYPE }
        traits { Pure, Terminator, ReturnLike }
        syntax: format("attr-dict ($values^ `:` type($values))?"),
    }
}
