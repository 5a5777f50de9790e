//! Making affine loops count from 0 by 1.

use marlstone_affine::{Applied, ForOperation, ParallelOperation};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{AffineExpr, Arena, InsertionPoint, Operation, Result, Value};
use marlstone_lowering::Emitter;

use super::unroll::unless_promoted;
use crate::affine_bounds::{apply, constant, set_lower_bound, set_upper_bound, shifted};
use crate::loop_like::{body_of, counters_of};

/// Makes a loop count from 0 by 1, and computes the old counter in its body.
pub fn normalize(r#loop: ForOperation, ir: &mut Arena) -> Result<()> {
    let (step, counter) = (r#loop.step(ir), r#loop.induction_variable(ir));
    let mut old_counter = Applied::from(r#loop.lower_bound(ir));
    if step == 1 && old_counter.map().single_constant() == Some(0) {
        return Ok(());
    }
    let mut upper = Applied::from(r#loop.upper_bound(ir));
    let [lower] = &upper.absorb(&old_counter)[..] else {
        return Err(r#loop.unsupported(ir, "has a lower bound that is a maximum"));
    };
    upper.results.iter_mut().for_each(|end| *end = &*end - lower);
    upper.compose(ir);
    upper.canonicalize(ir);
    upper.results.iter_mut().for_each(|span| *span = span.ceil_div(step));
    set_lower_bound(r#loop, &constant(0), ir);
    set_upper_bound(r#loop, &upper, ir);
    r#loop.set_step(ir, 1);

    let iteration = old_counter.absorb(&shifted(counter, 0)).remove(0);
    old_counter.results[0] = &old_counter.results[0] + iteration * step;
    old_counter.compose(ir);
    redefine(counter, &old_counter, &mut at_start_of(*r#loop, ir));
    Ok(())
}

fn at_start_of<'a, 'c>(r#loop: Operation, ir: &'a mut Arena<'c>) -> Emitter<'a, 'c> {
    let (start, location) = (InsertionPoint::Start(body_of(r#loop, ir)), r#loop.location(ir));
    Emitter::new(ir, start, location)
}

/// Gives the users of a counter a function of it instead.
fn redefine(counter: Value, definition: &Applied, e: &mut Emitter) {
    let value = apply(e, definition);
    counter.replace_uses_if(e, value, |it, ir| Some(it.operation) != value.defining_operation(ir));
}

/// As [`normalize`], for each dimension of a parallel loop.
pub fn normalize_parallel(r#loop: ParallelOperation, ir: &mut Arena) -> Result<()> {
    let steps = r#loop.steps(ir);
    let [lower, mut upper] = [r#loop.lower_bounds(ir), r#loop.upper_bounds(ir)].map(Applied::from);
    if lower.results.len() != steps.len() || upper.results.len() != steps.len() {
        return Err(r#loop.unsupported(ir, "has a bound that is a minimum or a maximum"));
    }
    if steps.iter().all(|&step| step == 1) && lower.results.iter().all(|start| start.as_constant() == Some(0)) {
        return Ok(());
    }
    let starts = upper.absorb(&lower);
    upper.results.iter_mut().zip(starts).for_each(|(end, start)| *end = &*end - start);
    upper.compose(ir);
    upper.canonicalize(ir);
    upper.results.iter_mut().zip(&steps).for_each(|(span, &step)| *span = span.ceil_div(step));

    let counters = counters_of(*r#loop, ir).to_vec();
    let e = &mut at_start_of(*r#loop, ir);
    for ((counter, start), &step) in counters.into_iter().zip(&lower.results).zip(&steps) {
        let mut old_counter = lower.clone();
        old_counter.results = vec![start + AffineExpr::dimension(lower.dimensions.len()) * step];
        old_counter.dimensions.push(counter);
        redefine(counter, &old_counter, e);
    }
    let zeros = Applied { results: vec![0.into(); steps.len()], ..constant(0) };
    zeros.set_map_of(*r#loop, "lowerBoundsMap", ir);
    upper.set_map_of(*r#loop, "upperBoundsMap", ir);
    r#loop.set_map_operands(ir, &upper.operands());
    r#loop.set_steps(ir, vec![1; steps.len()]);
    Ok(())
}

/// `affine-loop-normalize`.
#[derive(Clone, Default)]
pub(super) struct Normalize {
    promotes: bool,
}

impl Transform for Normalize {
    const NAME: &str = "affine-loop-normalize";
    const SUMMARY: &str = "Make affine loops count from 0 by 1";
    const ANCHOR: Option<&str> = Some("func.func");
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] =
        &[TypedOption::new("promote-single-iter", "Replace a loop of one iteration by its body", |it| {
            &mut it.promotes
        })];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        for operation in root.walk_post_order(ir).collect::<Vec<_>>() {
            let outcome = if let Some(r#loop) = operation.cast::<ForOperation>(ir) {
                let kept = if self.promotes { unless_promoted(r#loop, ir) } else { Some(r#loop) };
                kept.map(|r#loop| normalize(r#loop, ir))
            } else {
                operation.cast(ir).map(|r#loop| normalize_parallel(r#loop, ir))
            };
            if let Some(Err(refusal)) = outcome {
                operation.remark(ir, refusal.message());
            }
        }
        Ok(())
    }
}
