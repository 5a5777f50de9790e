//! A slice, reshape or concatenation of tensors without contents is one too.

use marlstone_ir::DYNAMIC;
use marlstone_ir::rewrite::{PatternSet, prelude::*};
use marlstone_lowering::Emitter;
use marlstone_support::editing::{dynamics, statics};
use marlstone_support::{Mixed, shape_of};
use marlstone_tensor::casts::{cast_to, reshaped};
use marlstone_tensor::{
    CollapseShapeOperation, ConcatOperation, EmptyOperation, ExpandShapeOperation, ExtractSliceOperation,
};

use super::reify_result_size;

/// Adds the patterns that fold a `tensor.empty` into what rearranges it. With `single_use_only`, one that has other
/// users is left alone.
pub fn add_empty_folding_patterns(patterns: &mut PatternSet, single_use_only: bool) {
    for root in [
        ExtractSliceOperation::definition(),
        ExpandShapeOperation::definition(),
        CollapseShapeOperation::definition(),
        ConcatOperation::definition(),
    ] {
        patterns.add_for(root, move |operation, rewriter| rearrange_empty(operation, rewriter, single_use_only));
    }
}

fn rearrange_empty(operation: Operation, rewriter: &mut Rewriter, single_use_only: bool) -> Matched {
    let is_foldable = |source: &Value| {
        source.defined_by::<EmptyOperation>(rewriter).is_some()
            && (!single_use_only || source.single_use(rewriter).is_some())
    };
    require(operation.operand_field(rewriter, 0).iter().all(is_foldable))?;
    let result = operation.results(rewriter)[0];
    let ty = result.ty(rewriter);
    ty.shape()?;
    let e = &mut Emitter::before(rewriter, operation);
    let mut sizes = Vec::new();
    for (axis, &size) in shape_of(result, e).iter().enumerate() {
        sizes.push(if size == DYNAMIC { reify_result_size(e, result, axis)? } else { Mixed::Static(size) });
    }
    let empty = e.yielding::<EmptyOperation>(&dynamics(&sizes), reshaped(ty, &statics(&sizes)));
    let empty = cast_to(rewriter, empty, ty);
    rewriter.replace(operation, &[empty])
}
