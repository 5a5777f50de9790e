//! The folds and canonicalization patterns.

use marlstone_arith::ConstantOperation;
use marlstone_ir::interfaces::EffectKind;
use marlstone_ir::rewrite::prelude::*;
use marlstone_memref as memref;
use marlstone_support::{Mixed, MixedList, constant_integer, shape_of};

use crate::operations::*;

pub(crate) static FOLDS: &[Attachment] = folds! {
    MemcpyOperation | MemsetOperation => memref::skip_casts,
    AllReduceOperation => mark_uniform,
    SubgroupReduceOperation => subgroup_reduce,
    SubgroupBroadcastOperation => broadcast_again,
};

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    LaunchOperation => [zero_single_ids],
    BarrierOperation => [erase_repeated_barrier],
    WaitOperation => [skip_idle_waits, simplify_wait],
    MemcpyOperation => [erase_unread_copy],
    memref::DimOperation => [size_of_allocation],
};

/// Every thread reaches an operation in the first block of a launch.
fn mark_uniform<'c>(reduction: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let block = reduction.parent_block(ir)?;
    require(block.is_entry(ir) && block.parent_operation(ir)?.is::<LaunchOperation>(ir))?;
    require(reduction.attribute(ir, "uniform").is_none())?;
    let unit = Attribute::unit(ir.context());
    reduction.set_attribute(ir, "uniform", unit);
    Some(Folded::InPlace)
}

fn subgroup_reduce<'c>(reduction: SubgroupReduceOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    if reduction.cluster_size(ir) == Some(1) { Some(reduction.value(ir).into()) } else { mark_uniform(*reduction, ir) }
}

fn broadcast_again<'c>(broadcast: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let source = broadcast.operands(ir)[0];
    source.defined_by::<SubgroupBroadcastOperation>(ir).map(|_| source.into())
}

/// Along an axis of size 1, every id is 0.
fn zero_single_ids(launch: LaunchOperation, rewriter: &mut Rewriter) -> Matched {
    let (entry, at) = (launch.body(rewriter).entry_block(rewriter)?, launch.location(rewriter));
    let sizes = launch.operands(rewriter).iter().skip(launch.async_dependencies(rewriter).len()).take(6);
    let ids = sizes.zip(entry.arguments(rewriter)).filter(|(size, id)| size.is_one(rewriter) && id.is_used(rewriter));
    let ids: Vec<_> = ids.map(|it| *it.1).collect();
    require(!ids.is_empty())?;
    let zero = ConstantOperation::index(&mut rewriter.at(InsertionPoint::Start(entry)), 0, at);
    ids.into_iter().for_each(|id| id.replace_all_uses_with(rewriter, zero));
    Some(())
}

fn erase_repeated_barrier(barrier: Operation, rewriter: &mut Rewriter) -> Matched {
    require(barrier.next(rewriter)?.has_same_signature(rewriter, barrier, rewriter))?;
    rewriter.erase(barrier)
}

fn skip_idle_waits(wait: WaitOperation, rewriter: &mut Rewriter) -> Matched {
    let mut tokens = wait.async_dependencies(rewriter).to_vec();
    tokens
        .retain(|token| token.defined_by::<WaitOperation>(rewriter).is_none_or(|it| !it.operands(rewriter).is_empty()));
    (tokens.len() < wait.operands(rewriter).len()).then(|| wait.set_async_dependencies(rewriter, &tokens))
}

fn simplify_wait(wait: WaitOperation, rewriter: &mut Rewriter) -> Matched {
    match (wait.async_dependencies(rewriter), wait.async_token(rewriter)) {
        ([], None) => rewriter.erase(wait),
        (&[only], Some(token)) if only != token => rewriter.replace(wait, &[only]),
        (_, Some(token)) if !token.is_used(rewriter) => rewriter.erase(wait),
        _ => None,
    }
}

/// A copy into a new buffer that is only freed.
fn erase_unread_copy(copy: MemcpyOperation, rewriter: &mut Rewriter) -> Matched {
    let (target, tokens) = (copy.dst(rewriter), copy.async_dependencies(rewriter).to_vec());
    let has =
        |operation: Operation, kind| operation.own_effects(rewriter).is_some_and(|it| it == [(kind, Some(target))]);
    require(has(target.defining_operation(rewriter)?, EffectKind::Allocate))?;
    require(target.users(rewriter).all(|user| user == *copy || has(user, EffectKind::Free)))?;
    require(tokens.len() == copy.results(rewriter).len())?;
    rewriter.replace(copy, &tokens)
}

fn size_of_allocation(dim: memref::DimOperation, rewriter: &mut Rewriter) -> Matched {
    let (buffer, index) =
        (dim.source(rewriter), usize::try_from(constant_integer(dim.index(rewriter), rewriter)?).ok()?);
    let sizes = buffer.defined_by::<AllocOperation>(rewriter)?.dynamic_sizes(rewriter);
    let Mixed::Dynamic(size) = MixedList::new(shape_of(buffer, rewriter), sizes).iter().nth(index)? else {
        return None;
    };
    rewriter.replace(dim, &[size])
}
