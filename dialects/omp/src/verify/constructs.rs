//! Where constructs may stand, and what they may hold.

use marlstone_ir::{Arena, Operation, Result, SymbolTables, Traits, bail, definition::AttributeKind, ensure, kinds::*};
use marlstone_support::atomic::verify_capture_region;

use super::{hint, is_composite, is_omp};
use crate::*;

/// The constructs around an operation, from the innermost.
fn enclosing_constructs(operation: Operation, ir: &Arena) -> impl Iterator<Item = Operation> {
    std::iter::successors(operation.parent_operation(ir), |it| it.parent_operation(ir)).filter(|&it| is_omp(it, ir))
}

pub(crate) fn parallel_regions(parallel: ParallelOperation, ir: &Arena) -> Result<()> {
    let constructs = || parallel.region(ir).operations(ir).filter(|&nested| is_omp(nested, ir));
    let distributes = constructs().filter(|nested| nested.is::<DistributeOperation>(ir)).count();
    ensure!(distributes <= 1, "holds at most one omp.distribute");
    ensure!(
        is_composite(parallel.into(), ir) == (distributes == 1),
        "is marked `omp.composite` exactly when it holds an omp.distribute"
    );
    let others = constructs().filter(|nested| !nested.has(ir, Traits::Terminator)).count() - distributes;
    ensure!(distributes == 0 || others == 0, "is composite, so it holds no construct beside its omp.distribute");
    Ok(())
}

pub(crate) fn teams(teams: TeamsOperation, ir: &Arena) -> Result<()> {
    let is_on_device = teams.parent_operation(ir).is_some_and(|parent| parent.is::<TargetOperation>(ir));
    ensure!(
        is_on_device || enclosing_constructs(teams.into(), ir).next().is_none(),
        "must stand directly in an omp.target, or outside every construct"
    );
    if let Some(lower) = teams.num_teams_lower(ir) {
        let upper = teams.num_teams_upper(ir).map(|upper| upper.ty(ir));
        ensure!(upper == Some(lower.ty(ir)), "needs an upper number of teams, of the lower one's type");
    }
    Ok(())
}

pub(crate) fn sections_regions(sections: SectionsOperation, ir: &Arena) -> Result<()> {
    let mut nested = sections.region(ir).operations(ir);
    ensure!(
        nested.all(|it| it.is::<SectionOperation>(ir) || it.is::<TerminatorOperation>(ir)),
        "holds nothing but omp.section and omp.terminator"
    );
    Ok(())
}

pub(crate) fn workdistribute(construct: WorkdistributeOperation, ir: &Arena) -> Result<()> {
    let body = construct.region(ir);
    let exits = body.blocks(ir).filter_map(|block| block.last_operation(ir)?.cast::<TerminatorOperation>(ir));
    ensure!(exits.count() == 1, "needs exactly one omp.terminator");
    for nested in body.walk(ir) {
        let name = nested.name(ir);
        ensure!(!matches!(name, "omp.barrier" | "omp.parallel" | "omp.teams"), "cannot hold an {name}");
    }
    let parent = construct.parent_operation(ir);
    ensure!(parent.is_some_and(|parent| parent.is::<TeamsOperation>(ir)), "must stand directly in an omp.teams");
    Ok(())
}

pub(crate) fn critical(critical: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    let Some(name) = critical.attribute(ir, "name").and_then(FlatSymbolRef::decode) else { return Ok(()) };
    let lock = tables.resolve_name(ir, critical, name);
    ensure!(
        lock.is_some_and(|it| it.is::<CriticalDeclareOperation>(ir)),
        "needs @{name} to be an omp.critical.declare"
    );
    Ok(())
}

pub(crate) fn ordered(ordered: OrderedOperation, ir: &Arena) -> Result<()> {
    let wrapper = ordered.enclosing::<LoopNestOperation>(ir).and_then(|nest| nest.parent_operation(ir));
    let wsloop = match wrapper {
        Some(simd) if simd.is::<SimdOperation>(ir) => simd.enclosing::<WsloopOperation>(ir),
        _ => wrapper.and_then(|wrapper| wrapper.cast(ir)),
    };
    let Some(depth @ 1..) = wsloop.and_then(|wsloop| wsloop.ordered(ir)) else {
        bail!("must stand in an omp.wsloop whose `ordered` clause counts loops");
    };
    ensure!(ordered.doacross_num_loops(ir) == Some(depth), "needs a `doacross_num_loops` of {depth}, as its loop has");
    Ok(())
}

pub(crate) fn ordered_region(ordered: Operation, ir: &Arena) -> Result<()> {
    // Outside a loop, it may be in a function that a loop calls.
    let Some(wrapper) = ordered.enclosing::<LoopNestOperation>(ir).and_then(|nest| nest.parent_operation(ir)) else {
        return Ok(());
    };
    let is_ordered = wrapper.cast::<WsloopOperation>(ir).is_some_and(|wsloop| wsloop.ordered(ir) == Some(0));
    ensure!(is_ordered || wrapper.is::<SimdOperation>(ir), "needs an omp.simd, or an omp.wsloop with `ordered(0)`");
    Ok(())
}

pub(crate) fn atomic(access: Operation, ir: &Arena) -> Result<()> {
    if let Some(order) = access.attribute(ir, "memory_order").and_then(MemoryOrderKind::decode) {
        let is_read = access.is::<AtomicReadOperation>(ir);
        let opposite = if is_read { MemoryOrderKind::Release } else { MemoryOrderKind::Acquire };
        ensure!(order != opposite && order != MemoryOrderKind::AcquireRelease, "cannot have the order `{order}`");
    }
    hint(access, ir)
}

pub(crate) fn atomic_capture_regions(capture: Operation, ir: &Arena) -> Result<()> {
    verify_capture_region(capture, ir)?;
    for access in capture.regions(ir)[0].operations(ir) {
        for clause in ["hint", "memory_order"] {
            ensure!(access.attribute(ir, clause).is_none(), "takes the `{clause}` itself, not on what it holds");
        }
    }
    Ok(())
}

pub(crate) fn cancellation(cancellation: Operation, ir: &Arena) -> Result<()> {
    let kind = cancellation.attribute(ir, "cancel_directive").and_then(CancelledConstruct::decode);
    let (Some(kind), Some(inner)) = (kind, enclosing_constructs(cancellation, ir).next()) else {
        bail!("must stand in the construct that is cancelled");
    };
    let outer = |name| inner.parent_operation(ir).filter(|outer| outer.name(ir) == name);
    let cancelled = match kind {
        CancelledConstruct::Parallel => inner.is::<ParallelOperation>(ir).then_some(inner),
        CancelledConstruct::Loop => outer("omp.wsloop"),
        CancelledConstruct::Sections => outer("omp.sections"),
        CancelledConstruct::Taskgroup if inner.is::<TaskOperation>(ir) => Some(inner),
        CancelledConstruct::Taskgroup => outer("omp.taskloop"),
    };
    let Some(cancelled) = cancelled else { bail!("does not stand directly in a construct of the kind `{kind}`") };
    if cancellation.is::<CancelOperation>(ir) {
        for clause in ["nowait", "ordered"] {
            ensure!(cancelled.attribute(ir, clause).is_none(), "cannot cancel a construct with `{clause}`");
        }
    }
    Ok(())
}
