//! Loops, their wrappers and their transformations.
//!
//! Wrappers that stand in one another form a composite construct, and each of them is then marked `omp.composite`.

use std::collections::HashSet;

use marlstone_ir::{Arena, Operation, Result, Use, Value, bail, definition::AttributeKind, ensure};
use marlstone_support::{types_of, verify_types_match};

use super::{distinct, paired};
use crate::*;

pub(super) fn is_wrapper(operation: Operation, ir: &Arena) -> bool {
    matches!(
        operation.name(ir),
        "omp.wsloop" | "omp.simd" | "omp.distribute" | "omp.taskloop" | "omp.loop" | "omp.workshare.loop_wrapper"
    )
}

pub(super) fn is_composite(operation: Operation, ir: &Arena) -> bool {
    operation.attribute(ir, "omp.composite").is_some()
}

fn is_wrapped(operation: Operation, ir: &Arena) -> bool {
    operation.parent_operation(ir).is_some_and(|parent| is_wrapper(parent, ir))
}

pub(crate) fn loop_wrapper(wrapper: Operation, ir: &Arena) -> Result<()> {
    let mut operations = wrapper.regions(ir)[0].operations(ir);
    let (Some(nested), None) = (operations.next(), operations.next()) else { bail!("must hold exactly one operation") };
    let wraps_wrapper = is_wrapper(nested, ir);
    ensure!(wraps_wrapper || nested.is::<LoopNestOperation>(ir), "must hold an omp.loop_nest or another wrapper");
    match (wrapper.name(ir), nested.name(ir)) {
        ("omp.loop" | "omp.workshare.loop_wrapper", _) => {
            ensure!(!wraps_wrapper && !is_wrapped(wrapper, ir), "cannot be combined with another wrapper");
            return Ok(());
        }
        (_, "omp.loop_nest") | ("omp.wsloop" | "omp.distribute" | "omp.taskloop", "omp.simd") => {}
        ("omp.distribute", "omp.wsloop") => {
            let parallel = wrapper.parent_operation(ir).filter(|parent| parent.is::<ParallelOperation>(ir));
            ensure!(
                parallel.is_some_and(|it| is_composite(it, ir)),
                "wraps an omp.wsloop only in a composite omp.parallel"
            );
        }
        (_, name) => bail!("cannot wrap an {name}"),
    }
    let is_leaf = matches!(wrapper.name(ir), "omp.wsloop" | "omp.simd") && is_wrapped(wrapper, ir);
    marked_composite(wrapper, ir, wraps_wrapper || is_leaf)
}

fn marked_composite(wrapper: Operation, ir: &Arena, is_combined: bool) -> Result<()> {
    ensure!(
        is_composite(wrapper, ir) == is_combined,
        "is marked `omp.composite` exactly when it is one of several wrappers"
    );
    Ok(())
}

pub(crate) fn loop_nest(nest: LoopNestOperation, ir: &Arena) -> Result<()> {
    let lower = nest.loop_lower_bounds(ir);
    ensure!(!lower.is_empty(), "needs at least one loop");
    for others in [nest.loop_upper_bounds(ir), nest.loop_steps(ir)] {
        verify_types_match("bound", types_of(others, ir), "its lower bounds", types_of(lower, ir))?;
    }
    let variables = nest.region(ir).arguments(ir);
    verify_types_match("block argument", types_of(variables, ir), "its lower bounds", types_of(lower, ir))?;
    let collapsed = nest.attribute(ir, "collapse_num_loops").and_then(marlstone_ir::kinds::I64::decode).unwrap_or(1);
    ensure!(collapsed <= lower.len() as i64, "collapses more loops than it has");
    ensure!(nest.tile_sizes(ir).is_none_or(|sizes| sizes.len() <= lower.len()), "tiles more loops than it has");
    ensure!(is_wrapped(nest.into(), ir), "must stand directly in a loop wrapper");
    Ok(())
}

pub(crate) fn wsloop(wrapper: Operation, ir: &Arena) -> Result<()> {
    if wrapper.values_of(ir, "linear_vars").is_empty() {
        return Ok(());
    }
    paired(wrapper, ir, "linear_vars", "linear_var_types")
}

pub(crate) fn simd(simd: SimdOperation, ir: &Arena) -> Result<()> {
    if let (Some(length), Some(safe)) = (simd.simdlen(ir), simd.safelen(ir)) {
        ensure!(length <= safe, "has a `simdlen` above its `safelen`");
    }
    paired(simd.into(), ir, "aligned_vars", "alignments")?;
    ensure!(simd.alignments(ir).into_iter().flatten().all(|bytes| bytes > 0), "needs alignments above zero");
    distinct(simd.aligned_vars(ir), "aligned")?;
    distinct(simd.nontemporal_vars(ir), "nontemporal")?;
    marked_composite(simd.into(), ir, is_wrapped(simd.into(), ir))?;
    wsloop(simd.into(), ir)
}

pub(crate) fn distribute(distribute: DistributeOperation, ir: &Arena) -> Result<()> {
    let has_chunks = distribute.dist_schedule_chunk_size(ir).is_some();
    ensure!(!has_chunks || distribute.dist_schedule_static(ir), "needs `dist_schedule_static` for a chunk size");
    Ok(())
}

pub(crate) fn taskloop(taskloop: TaskloopOperation, ir: &Arena) -> Result<()> {
    let reduced: HashSet<&Value> = taskloop.reduction_vars(ir).iter().collect();
    ensure!(reduced.is_empty() || !taskloop.nogroup(ir), "cannot have both `reduction` and `nogroup`");
    let is_shared = taskloop.in_reduction_vars(ir).iter().any(|variable| reduced.contains(variable));
    ensure!(!is_shared, "has a variable in both `reduction` and `in_reduction`");
    ensure!(
        taskloop.grainsize(ir).and(taskloop.num_tasks(ir)).is_none(),
        "cannot have both `grainsize` and `num_tasks`"
    );
    Ok(())
}

pub(crate) fn workshare_loop_wrapper(wrapper: Operation, ir: &Arena) -> Result<()> {
    ensure!(wrapper.enclosing::<WorkshareOperation>(ir).is_some(), "must stand in an omp.workshare");
    Ok(())
}

pub(crate) fn scan(scan: ScanOperation, ir: &Arena) -> Result<()> {
    ensure!(
        scan.inclusive_vars(ir).is_empty() != scan.exclusive_vars(ir).is_empty(),
        "is either inclusive or exclusive"
    );
    let modifiers = [
        scan.enclosing::<WsloopOperation>(ir).and_then(|wsloop| wsloop.reduction_mod(ir)),
        scan.enclosing::<SimdOperation>(ir).and_then(|simd| simd.reduction_mod(ir)),
    ];
    let is_scanned = modifiers.iter().flatten().any(|modifier| modifier.value() == ReductionKind::InScan);
    ensure!(is_scanned, "must stand in an omp.wsloop or omp.simd with an `inscan` reduction");
    Ok(())
}

/// Whether this use of a handle makes the loop that it stands for.
pub(crate) fn is_generator(usage: Use, ir: &Arena) -> bool {
    usage.operation.is::<CanonicalLoopOperation>(ir) || usage.index < usage.operation.values_of(ir, "generatees").len()
}

pub(crate) fn new_cli(new: NewCliOperation, ir: &Arena) -> Result<()> {
    let uses = || new.result(ir).uses(ir).filter(|usage| super::is_omp(usage.operation, ir));
    let generators = uses().filter(|&usage| is_generator(usage, ir)).count();
    let consumers = uses().count() - generators;
    ensure!(generators <= 1, "stands for more than one loop");
    ensure!(consumers <= 1, "is transformed more than once");
    ensure!(consumers <= generators, "is transformed, but stands for no loop");
    Ok(())
}

pub(crate) fn canonical_loop(canonical: CanonicalLoopOperation, ir: &Arena) -> Result<()> {
    let (body, ty) = (canonical.region(ir), canonical.trip_count(ir).ty(ir));
    ensure!(body.is_empty(ir) || types_of(body.arguments(ir), ir).eq([ty]), "needs one block argument, of {ty}");
    Ok(())
}

pub(crate) fn tile(tile: TileOperation, ir: &Arena) -> Result<()> {
    let handles = tile.applyees(ir);
    ensure!(!handles.is_empty(), "needs a loop to tile");
    ensure!(tile.sizes(ir).len() == handles.len(), "needs one size for each loop");
    ensure!([0, 2 * handles.len()].contains(&tile.generatees(ir).len()), "makes two loops of each that it tiles");
    if handles.len() == 1 {
        return Ok(());
    }
    let mut outer: Option<CanonicalLoopOperation> = None;
    let mut variables = HashSet::new();
    for handle in handles {
        let Some(inner) = handle.users(ir).find_map(|user| user.cast::<CanonicalLoopOperation>(ir)) else {
            bail!("can tile a nest only if each of its loops is an omp.canonical_loop");
        };
        if let Some(outer) = outer {
            let mut body = outer.region(ir).operations(ir);
            let is_alone = body.next() == Some(inner.into())
                && body.next().is_some_and(|next| next.is::<TerminatorOperation>(ir))
                && body.next().is_none();
            ensure!(is_alone, "needs each loop to be all that the one before it holds");
        }
        ensure!(!variables.contains(&inner.trip_count(ir)), "needs loops whose lengths do not depend on one another");
        variables.extend(inner.region(ir).arguments(ir).iter().copied());
        outer = Some(inner);
    }
    Ok(())
}
