//! A depthwise convolution with one output for each channel needs no dimension to count them.

use marlstone_ir::OperationDefinition;
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_linalg as linalg;
use marlstone_lowering::Emitter;
use marlstone_support::{Structured, shape_of};
use marlstone_tensor::casts::reshaped;

use super::specialize::build_named;
use crate::tensor::emit;

/// Adds the patterns of `simplify-depthwise-conv`.
pub fn add_depthwise_simplification_patterns(patterns: &mut PatternSet) {
    patterns.add_for(linalg::DepthwiseConv2DNhwcHwcmOperation::definition(), |convolution, rewriter| {
        drop_multiplier(convolution, linalg::DepthwiseConv2DNhwcHwcOperation::definition(), rewriter)
    });
    patterns.add_for(linalg::DepthwiseConv2DNhwcHwcmQOperation::definition(), |convolution, rewriter| {
        drop_multiplier(convolution, linalg::DepthwiseConv2DNhwcHwcQOperation::definition(), rewriter)
    });
}

/// The groups that merge the last two of `rank` dimensions.
fn merging_last(rank: usize) -> Vec<Vec<i64>> {
    let last = rank as i64 - 1;
    (0..last).map(|axis| if axis == last - 1 { vec![axis, last] } else { vec![axis] }).collect()
}

fn without_last_dimension(e: &mut Emitter, tensor: Value) -> Value {
    let shape = shape_of(tensor, e);
    let ty = reshaped(tensor.ty(e), &shape[..shape.len() - 1]);
    emit::collapse(e, tensor, &merging_last(shape.len()), ty)
}

fn drop_multiplier(convolution: Operation, simpler: &'static OperationDefinition, rewriter: &mut Rewriter) -> Matched {
    let structured = Structured(convolution);
    let mut inputs = structured.inputs(rewriter).to_vec();
    let init = structured.outputs(rewriter)[0];
    require(structured.is_on_tensors(rewriter))?;
    require([inputs[1], init].iter().all(|&tensor| shape_of(tensor, rewriter).last() == Some(&1)))?;
    let e = &mut Emitter::before(rewriter, convolution);
    inputs[1] = without_last_dimension(e, inputs[1]);
    let output = without_last_dimension(e, init);
    let steps: Vec<_> = convolution.inherent_attributes(e).filter(|(name, _)| simpler.field(name).is_some()).collect();
    let simplified = build_named(simpler, [&inputs, &[output]], &steps, convolution, e)?;
    e.insert(simplified);
    let attributes = convolution.discardable_attributes(e).without("linalg.memoized_indexing_maps");
    simplified.set_discardable_attributes(e, attributes);
    let (result, ty) = (simplified.results(e)[0], init.ty(e));
    let groups = merging_last(shape_of(init, e).len());
    let expanded = emit::expand(e, result, &groups, ty);
    rewriter.replace(convolution, &[expanded])
}
