//! The steps on loops, conditions and their bounds.

use marlstone_affine::ForOperation as AffineLoop;
use marlstone_ir::rewrite::Rewriter;
use marlstone_ir::{Arena, Change, InsertionPoint, Operation, OperationView};
use marlstone_scf::{ForOperation, ForallOperation, IfOperation, ParallelOperation};

use super::{Failure, Outcome, ScriptStep, Table};
use crate::analysis::facts::Facts;
use crate::extrema::{is_extremum, resolve_extremum};
use crate::structured::{self, Timing};
use crate::{affine, scf};

pub(super) const STEPS: Table = &[
    ("affine.simplify_bounded_affine_ops", simplify_bounded),
    ("affine.simplify_min_max_affine_ops", simplify_extrema),
    ("gpu.map_forall_to_blocks", map_to_blocks),
    ("gpu.map_nested_forall_to_threads", map_to_threads),
    ("loop.coalesce", coalesce),
    ("loop.forall_to_for", forall_to_for),
    ("loop.forall_to_parallel", forall_to_parallel),
    ("loop.fuse_sibling", fuse_sibling),
    ("loop.hoist_loop_invariant_subsets", hoist_subsets),
    ("loop.parallel_for_to_nested_fors", parallel_to_fors),
    ("loop.peel", peel),
    ("loop.pipeline", pipeline),
    ("loop.promote_if_one_iteration", promote),
    ("loop.unroll", |step| unroll(step, false)),
    ("loop.unroll_and_jam", |step| unroll(step, true)),
    ("scf.take_assumed_branch", take_branch),
];

/// The view of a target, or a silenceable failure.
pub(super) fn view<V: OperationView>(step: &ScriptStep, target: Operation) -> Outcome<V> {
    target.cast(step).ok_or_else(|| target.unsupported(step, format_args!("is no {}", V::definition().name)).into())
}

fn simplify_extrema(step: &mut ScriptStep) -> Outcome {
    let targets = step.operations(0);
    step.require(
        targets.iter().all(|it| matches!(it.name(step), "affine.min" | "affine.max")),
        "needs affine.min or affine.max",
    )?;
    affine::simplify_extrema(&targets, step);
    Ok(())
}

/// Each bounded value is at least its lower bound, and below its upper one.
fn simplify_bounded(step: &mut ScriptStep) -> Outcome {
    let mut targets = step.operations(0);
    let mut ranges = Vec::new();
    for (position, (lower, upper)) in
        step.numbers("lower_bounds").into_iter().zip(step.numbers("upper_bounds")).enumerate()
    {
        for bounded in step.operations(1 + position) {
            match *bounded.results(step) {
                [value] if value.ty(step).is_index() && !targets.contains(&bounded) => {
                    ranges.push((value, lower, upper))
                }
                _ => return step.fail("can bound only an operation that gives one index and is no target"),
            }
        }
    }
    if !targets.iter().all(|&it| is_extremum(it, step)) {
        return step.fail("needs affine.min or affine.max");
    }
    step.require(ranges.iter().all(|(_, lower, upper)| lower < upper), "has an empty range")?;
    loop {
        let count = targets.len();
        ranges.retain(|(value, ..)| value.is_alive(step));
        let assume = |facts: &mut Facts| {
            for &(value, lower, upper) in &ranges {
                let term = facts.term(value);
                facts.system.assume_non_negative(term.clone() - lower);
                facts.system.assume_non_negative(-term + (upper - 1));
            }
        };
        let mut applications = Vec::new();
        let record = |change, _: &Arena| {
            if let Change::Inserted(operation) = change {
                applications.push(operation);
            }
        };
        step.observe(|ir| targets.retain(|&target| resolve_extremum(target, ir, assume).is_none()), record);
        affine::simplify_extrema(&applications, step);
        affine::simplify_extrema(&targets, step);
        targets.retain(|target| target.is_alive(step));
        if targets.len() == count {
            return Ok(());
        }
    }
}

fn pipeline(step: &mut ScriptStep) -> Outcome {
    let timing =
        Timing { iteration_interval: step.number("iteration_interval"), read_latency: step.number("read_latency") };
    step.each(|step, target| Ok([structured::pipeline(view(step, target)?, timing, step)?]))
}

fn coalesce(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let merged = match target.cast::<AffineLoop>(step) {
            Some(outermost) => affine::coalesce_nest(outermost, step).map(|it| *it),
            None => scf::coalesce_nest(view(step, target)?, step).map(|it| *it),
        };
        Ok([merged.map_err(Failure::Silenceable)?])
    })
}

fn forall_to_for(step: &mut ScriptStep) -> Outcome {
    let forall: ForallOperation = view(step, step.single(0)?)?;
    let counters = forall.regions(step)[0].arguments(step).len() - forall.results(step).len();
    step.require(counters == step.outputs.len(), "needs a result for each loop")?;
    let loops = scf::forall_to_for(forall, step).map_err(Failure::Silenceable)?;
    loops.into_iter().enumerate().for_each(|(depth, nested)| step.give(depth, [*nested]));
    Ok(())
}

fn forall_to_parallel(step: &mut ScriptStep) -> Outcome {
    let forall: ForallOperation = view(step, step.single(0)?)?;
    step.require(
        step.outputs.len() == 1 && forall.results(step).is_empty(),
        "needs one result, and a loop on memrefs",
    )?;
    let parallel = marlstone_lowering::forall_to_parallel(forall, step);
    step.give(0, parallel);
    Ok(())
}

fn parallel_to_fors(step: &mut ScriptStep) -> Outcome {
    let parallel: ParallelOperation = view(step, step.single(0)?)?;
    step.require(step.outputs.len() == 1, "needs one result")?;
    let loops = scf::parallel_to_nested_fors(parallel, step).map_err(Failure::Silenceable)?;
    step.give(0, loops.first().map(|it| **it));
    Ok(())
}

fn fuse_sibling(step: &mut ScriptStep) -> Outcome {
    let (target, source) = (step.single(0)?, step.single(1)?);
    let fused = match target.cast::<ForOperation>(step) {
        Some(target) => scf::fuse_sibling_fors(target, view(step, source)?, step).map(|it| *it),
        None => scf::fuse_sibling_foralls(view(step, target)?, view(step, source)?, step).map(|it| *it),
    };
    step.give(0, [fused.map_err(Failure::Silenceable)?]);
    Ok(())
}

fn hoist_subsets(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        let hoisted = structured::hoist_subsets(view(step, target)?, step);
        step.state.redirect(target, hoisted);
        Ok([])
    })
}

fn peel(step: &mut ScriptStep) -> Outcome {
    let peel = if step.flag("peel_front") { scf::peel_front } else { scf::peel_back };
    step.each(|step, target| {
        let parts = peel(view(step, target)?, step).map_err(Failure::Silenceable)?;
        Ok([*parts.main, *parts.peeled])
    })
}

/// A loop with more iterations stays as it is, which is no failure.
fn promote(step: &mut ScriptStep) -> Outcome {
    step.each(|step, target| {
        _ = match target.cast::<AffineLoop>(step) {
            Some(nested) => affine::promote_single_iteration(nested, step),
            None => scf::promote_single_iteration(view(step, target)?, step),
        };
        Ok([])
    })
}

fn unroll(step: &mut ScriptStep, jams: bool) -> Outcome {
    let factor = step.number("factor").unsigned_abs();
    step.each(|step, target| {
        let outcome = match (target.cast::<AffineLoop>(step), jams) {
            (Some(nested), false) => affine::unroll(nested, factor, step).map(drop),
            (Some(nested), true) => affine::unroll_and_jam(nested, factor, step).map(drop),
            (None, false) => scf::unroll(view(step, target)?, factor, step).map(drop),
            (None, true) => scf::unroll_and_jam(view(step, target)?, factor, step).map(drop),
        };
        outcome.map(|()| []).map_err(Failure::Silenceable)
    })
}

fn take_branch(step: &mut ScriptStep) -> Outcome {
    let branch = usize::from(step.flag("take_else_branch"));
    step.each(|step, target| {
        let Some(block) = view::<IfOperation>(step, target)?.regions(step)[branch].entry_block(step) else {
            return step.fail("is given a condition without that branch");
        };
        let Some(end) = block.terminator(step) else { return step.fail("is given a branch without an end") };
        let values = end.operands(step).to_vec();
        end.erase(step);
        let mut rewriter = Rewriter::before(step, target);
        rewriter.inline_block(block, InsertionPoint::Before(target), &[]);
        rewriter.replace(target, &values);
        Ok([])
    })
}

fn map_to_blocks(step: &mut ScriptStep) -> Outcome {
    let sizes = step.numbers("grid_dims");
    let grid = <[i64; 3]>::try_from(&sizes[..]).ok();
    step.require(grid.is_some() || sizes.is_empty(), "needs three sizes for the grid, or none")?;
    step.each(|step, target| Ok([*structured::map_to_blocks(target, grid, step.flag("generate_gpu_launch"), step)?]))
}

fn map_to_threads(step: &mut ScriptStep) -> Outcome {
    let Ok(block) = step.numbers("block_dims").try_into() else { return step.decline("needs three sizes for a block") };
    let (warp_size, synchronizes) = (step.number("warp_size"), step.flag("sync_after_distribute"));
    step.each(|step, target| {
        structured::map_to_threads(view(step, target)?, block, warp_size, synchronizes, step)?;
        Ok([target])
    })
}
