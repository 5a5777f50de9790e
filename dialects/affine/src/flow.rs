//! How control moves through the operations' regions, and what may be inlined where, for the general passes.

use marlstone_ir::{
    Arena, Attachment, Operation, Region, Traits,
    interfaces::{AcceptsInlining, InlinableIf, KnownConstants, LoopLike, RegionBranch, RegionEdge},
};

use crate::operations::*;

pub(crate) static INTERFACES: &[Attachment] = &[
    Attachment(ForOperation::definition(), &LoopLike),
    Attachment(ParallelOperation::definition(), &LoopLike),
    Attachment(ForOperation::definition(), &RegionBranch(for_edges)),
    Attachment(IfOperation::definition(), &RegionBranch(if_edges)),
    Attachment(ForOperation::definition(), &ONLY_PURE_BODIES),
    Attachment(IfOperation::definition(), &ONLY_PURE_BODIES),
    Attachment(ParallelOperation::definition(), &ONLY_PURE_BODIES),
    Attachment(ApplyOperation::definition(), &NEEDS_SCOPE),
    Attachment(DmaStartOperation::definition(), &NEEDS_SCOPE),
    Attachment(DmaWaitOperation::definition(), &NEEDS_SCOPE),
    Attachment(ForOperation::definition(), &NEEDS_SCOPE),
    Attachment(IfOperation::definition(), &NEEDS_SCOPE),
    Attachment(LoadOperation::definition(), &NEEDS_SCOPE),
    Attachment(MaxOperation::definition(), &NEEDS_SCOPE),
    Attachment(MinOperation::definition(), &NEEDS_SCOPE),
    Attachment(ParallelOperation::definition(), &NEEDS_SCOPE),
    Attachment(PrefetchOperation::definition(), &NEEDS_SCOPE),
    Attachment(StoreOperation::definition(), &NEEDS_SCOPE),
    Attachment(VectorLoadOperation::definition(), &NEEDS_SCOPE),
    Attachment(VectorStoreOperation::definition(), &NEEDS_SCOPE),
];

const ONLY_PURE_BODIES: AcceptsInlining =
    AcceptsInlining(|_, ir, body| body.operations(ir).all(|it| it.is_effect_free(ir) || is_plain_access(it, ir)));

/// The values at the top of a function are symbols, and stay so only at the top of another.
const NEEDS_SCOPE: InlinableIf = InlinableIf(|operation, ir, place| {
    place.parent_operation(ir).is_some_and(|holder| {
        let is_affine =
            holder.is::<ForOperation>(ir) || holder.is::<IfOperation>(ir) || holder.is::<ParallelOperation>(ir);
        holder.has(ir, Traits::AffineScope) || (is_affine && uses_only_constant_indices(operation, ir))
    })
});

fn is_plain_access(operation: Operation, ir: &Arena) -> bool {
    operation.is::<LoadOperation>(ir) || operation.is::<StoreOperation>(ir)
}

fn uses_only_constant_indices(operation: Operation, ir: &Arena) -> bool {
    operation.operands(ir).iter().all(|operand| !operand.ty(ir).is_index() || operand.constant(ir).is_some())
}

fn for_edges(operation: Operation, ir: &Arena, source: Operation, _: KnownConstants) -> Vec<RegionEdge> {
    let Some(r#loop) = operation.cast::<ForOperation>(ir) else { return Vec::new() };
    let bounds = [r#loop.lower_bound_map(ir), r#loop.upper_bound_map(ir)].map(|bound| bound.map().single_constant());
    let span = bounds[0].zip(bounds[1]).map(|(lower, upper)| upper.saturating_sub(lower));
    let (operands, may_enter, may_leave) = match source == operation {
        true => (operation.operand_field_range(ir, 2), span.is_none_or(|it| it > 0), span.is_none_or(|it| it <= 0)),
        false => (0..source.operands(ir).len(), span.is_none_or(|it| it > r#loop.step(ir)), true),
    };
    let targets: [Option<Option<Region>>; 2] =
        [may_enter.then_some(Some(r#loop.region(ir))), may_leave.then_some(None)];
    targets.into_iter().flatten().map(|target| RegionEdge { target, operands: operands.clone() }).collect()
}

fn if_edges(operation: Operation, ir: &Arena, source: Operation, _: KnownConstants) -> Vec<RegionEdge> {
    if source != operation {
        return vec![RegionEdge { target: None, operands: 0..source.operands(ir).len() }];
    }
    let targets = operation.regions(ir).iter().map(|&region| Some(region).filter(|region| !region.is_empty(ir)));
    targets.map(|target| RegionEdge { target, operands: 0..0 }).collect()
}
