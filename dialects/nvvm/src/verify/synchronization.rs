//! Barriers and fences.

use marlstone_ir::{Arena, Operation, Result, definition::AttributeKind, ensure};

use crate::{constraints::CLUSTER_POINTER, *};

pub(crate) fn barrier(barrier: BarrierOperation, ir: &Arena) -> Result<()> {
    let (has_id, reduces) = (barrier.barrier_id(ir).is_some(), barrier.reduction_op(ir).is_some());
    ensure!(has_id || barrier.number_of_threads(ir).is_none(), "needs an id to have a number of threads");
    ensure!(reduces == barrier.reduction_predicate(ir).is_some(), "needs a reduction and its condition, or neither");
    ensure!(!(has_id && reduces), "cannot have both an id and a reduction");
    Ok(())
}

fn acquires_or_releases(order: MemoryOrder) -> Result<()> {
    ensure!(matches!(order, MemoryOrder::Acquire | MemoryOrder::Release), "needs acquire or release, not {order}");
    Ok(())
}

fn leads_to(target: Proxy, fence: Operation, ir: &Arena) -> Result<()> {
    let proxy = |name| fence.attribute(ir, name).and_then(Proxy::decode);
    let is_valid = proxy("fromProxy") == Some(Proxy::Generic) && proxy("toProxy") == Some(target);
    ensure!(is_valid, "can only lead from the generic proxy to the {target} one");
    Ok(())
}

pub(crate) fn restricted_fence(fence: FenceSyncRestrictOperation, ir: &Arena) -> Result<()> {
    acquires_or_releases(fence.order(ir))
}

pub(crate) fn proxy_fence(fence: FenceProxyOperation, ir: &Arena) -> Result<()> {
    let proxy = fence.kind(ir);
    ensure!(!matches!(proxy, Proxy::Tensormap | Proxy::Generic), "cannot order the {proxy} proxy in both directions");
    let needs_space = proxy == Proxy::AsyncShared;
    ensure!(fence.space(ir).is_some() == needs_space, "has a `space` exactly if its kind is async.shared");
    Ok(())
}

pub(crate) fn tensor_map_fence(fence: Operation, ir: &Arena) -> Result<()> {
    leads_to(Proxy::Tensormap, fence, ir)
}

pub(crate) fn restricted_proxy_fence(fence: FenceProxySyncRestrictOperation, ir: &Arena) -> Result<()> {
    acquires_or_releases(fence.order(ir))?;
    leads_to(Proxy::Async, *fence, ir)
}

/// For an operation whose first operand is the barrier.
pub(crate) fn mbarrier(operation: Operation, ir: &Arena) -> Result<()> {
    let scope = operation.attribute(ir, "scope").and_then(MemoryScope::decode);
    ensure!(matches!(scope, Some(MemoryScope::Cta | MemoryScope::Cluster)), "needs the scope cta or cluster");
    let is_remote = CLUSTER_POINTER.accepts(operation.operands(ir)[0].ty(ir));
    ensure!(!is_remote || operation.results(ir).is_empty(), "cannot give the state of another block's barrier");
    Ok(())
}

pub(crate) fn predicated_arrival(arrival: MBarrierArriveExpectTxOperation, ir: &Arena) -> Result<()> {
    if arrival.predicate(ir).is_some() {
        ensure!(arrival.scope(ir) == MemoryScope::Cta, "needs the scope cta to have a predicate");
        ensure!(!CLUSTER_POINTER.accepts(arrival.addr(ir).ty(ir)), "needs the block's own barrier to have a predicate");
        ensure!(arrival.res(ir).is_none(), "cannot have both a result and a predicate");
        ensure!(!arrival.relaxed(ir), "cannot be relaxed and have a predicate");
    }
    mbarrier(*arrival, ir)
}
