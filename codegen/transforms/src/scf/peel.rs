//! Splitting the first or the last iteration off an `scf.for`.

use hashbrown::HashSet;
use marlstone_affine as affine;
use marlstone_arith as arith;
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::rewrite::PatternSet;
use marlstone_ir::{AffineExpr, Arena, Operation, Result, Value};
use marlstone_lowering::{Emitter, tidy};
use marlstone_scf::ForOperation;

use super::replicate::append_continuation;
use super::unroll::{at_least_lower_bound, has_ordered_bounds, number_of};
use crate::affine_bounds::{applied, apply, emit};
use crate::analysis::facts::Facts;
use crate::extrema::{is_extremum, resolve_extremum};
use crate::loop_like::{all_of, counters_of};

/// Peeling each level of a nest can double it, so there is a limit.
const MAX_LOOPS: usize = 1 << 18;

/// The two loops that peeling leaves.
#[derive(Clone, Copy, Debug)]
pub struct Peeled {
    /// The loop with most of the iterations.
    pub main: ForOperation,
    /// The loop that runs at most once.
    pub peeled: ForOperation,
}

fn continuation(r#loop: ForOperation, ir: &mut Arena) -> ForOperation {
    append_continuation(*r#loop, ir).cast(ir).expect("a copy is of the same kind")
}

/// Moves the first iteration into a loop of its own, before the rest.
pub fn peel_front(r#loop: ForOperation, ir: &mut Arena) -> Result<Peeled> {
    if r#loop.trip_count(ir).is_some_and(|count| count <= 1) {
        return Err(r#loop.unsupported(ir, "has no second iteration to peel the first from"));
    }
    let [lower, upper, step] = [r#loop.lower_bound(ir), r#loop.upper_bound(ir), r#loop.step(ir)];
    let ty = step.ty(ir);
    let e = &mut Emitter::before(ir, r#loop);
    let second = match lower.constant_i64(e).zip(step.constant_i64(e)) {
        Some((lower, step)) => e.integer(ty, lower.wrapping_add(step)),
        None if ty.is_index() => {
            let mut sum = applied(AffineExpr::symbol(0) + AffineExpr::symbol(1), &[], &[lower, step]);
            sum.canonicalize(e);
            apply(e, &sum)
        }
        None => e.apply::<arith::AddIOperation>(&[lower, step]),
    };
    let mut facts = Facts::new(e);
    let span = facts.term(upper) - facts.term(lower);
    let runs = r#loop.trip_count(e).is_some() || !r#loop.unsigned_cmp(e) && facts.system.implies(span - 1);
    let first_end = match (runs, r#loop.unsigned_cmp(e)) {
        (true, _) => second,
        (false, true) => e.apply::<arith::MinUIOperation>(&[second, upper]),
        (false, false) => e.apply::<arith::MinSIOperation>(&[second, upper]),
    };
    let main = continuation(r#loop, ir);
    r#loop.set_upper_bound(ir, first_end);
    main.set_lower_bound(ir, first_end);
    Ok(Peeled { main, peeled: r#loop })
}

/// Moves a last iteration that is shorter than the step into a loop of its own. Then it resolves the `affine.min` and
/// `affine.max` that only told the two cases apart.
pub fn peel_back(r#loop: ForOperation, ir: &mut Arena) -> Result<Peeled> {
    if !may_end_in_a_partial_step(r#loop, ir) {
        return Err(r#loop.unsupported(ir, "has no partial iteration to peel"));
    }
    let [upper, step] = [r#loop.upper_bound(ir), r#loop.step(ir)];
    let split = end_of_whole_steps(&mut Emitter::before(ir, r#loop), r#loop);
    let peeled = continuation(r#loop, ir);
    r#loop.set_upper_bound(ir, split);
    peeled.set_lower_bound(ir, split);
    if step.ty(ir).is_index() && !r#loop.unsigned_cmp(ir) {
        for (part, has_whole_steps) in [(r#loop, true), (peeled, false)] {
            let counter = counters_of(*part, ir)[0];
            let extrema: Vec<Operation> = part.walk(ir).filter(|&it| is_extremum(it, ir)).collect();
            for extremum in extrema {
                resolve_extremum(extremum, ir, |facts| {
                    let slack = facts.term(upper) - facts.term(counter) - facts.term(step);
                    facts.system.assume_non_negative(if has_whole_steps { slack } else { -slack - 1 });
                });
            }
        }
    }
    Ok(Peeled { main: r#loop, peeled })
}

fn may_end_in_a_partial_step(r#loop: ForOperation, ir: &Arena) -> bool {
    let [lower, upper, step] = [r#loop.lower_bound(ir), r#loop.upper_bound(ir), r#loop.step(ir)];
    match [lower, upper, step].map(|value| number_of(value, r#loop, ir)) {
        [.., Some(..=1)] => false,
        [Some(lower), Some(upper), Some(step)] => lower < upper && (upper - lower) % step != 0,
        _ if !step.ty(ir).is_index() => true,
        _ => {
            let [s0, s1, s2] = [0, 1, 2].map(AffineExpr::symbol);
            let mut rest = applied((s1 - s0).modulo(s2), &[], &[lower, upper, step]);
            rest.compose(ir);
            rest.results[0].as_constant() != Some(0)
        }
    }
}

fn end_of_whole_steps(e: &mut Emitter, r#loop: ForOperation) -> Value {
    let [lower, upper, step] = [r#loop.lower_bound(e), r#loop.upper_bound(e), r#loop.step(e)];
    let ty = step.ty(e);
    if let [Some(lower), Some(upper), Some(step)] = [lower, upper, step].map(|value| number_of(value, r#loop, e)) {
        return e.integer(ty, (upper - (upper - lower) % step) as i64);
    }
    if !ty.is_index() || r#loop.unsigned_cmp(e) {
        let end = at_least_lower_bound(e, r#loop, upper);
        let span = e.apply::<arith::SubIOperation>(&[end, lower]);
        let rest = e.apply::<arith::RemUIOperation>(&[span, step]);
        return e.apply::<arith::SubIOperation>(&[end, rest]);
    }
    let [s0, s1, s2] = [0, 1, 2].map(AffineExpr::symbol);
    let mut split = applied(&s1 - (&s1 - &s0).modulo(s2), &[], &[lower, upper, step]);
    // A counter of an affine loop cannot be a symbol.
    if split.symbols.iter().any(|&value| is_only_a_dimension(value, *r#loop, e)) {
        split.canonicalize(e);
    }
    if has_ordered_bounds(r#loop, e) {
        return apply(e, &split);
    }
    // With the bounds the wrong way round, the split would lie below both, and the peeled loop would run.
    let lower = split.absorb(&applied(AffineExpr::symbol(0), &[], &[lower]));
    split.results.extend(lower);
    split.canonicalize(e);
    emit::<affine::MaxOperation>(e, &split)
}

fn is_only_a_dimension(value: Value, user: Operation, ir: &Arena) -> bool {
    let scope = affine::affine_scope(user, ir);
    affine::is_valid_dimension(value, scope, ir) && !affine::is_valid_symbol(value, scope, ir)
}

/// `scf-for-loop-peeling`.
#[derive(Clone)]
pub(super) struct Peel {
    peels_front: bool,
    skips_partial: bool,
}

impl Default for Peel {
    fn default() -> Self {
        Self { peels_front: false, skips_partial: true }
    }
}

impl Transform for Peel {
    const NAME: &str = "scf-for-loop-peeling";
    const SUMMARY: &str = "Move the partial last iteration of each scf.for into a loop of its own";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("peel-front", "Peel the first iteration instead", |it| &mut it.peels_front),
        TypedOption::new("skip-partial", "Leave the loops within a peeled last iteration", |it| &mut it.skips_partial),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        tidy(root, ir, &PatternSet::new());
        // Outer loops come first, so that the copies of inner loops are peeled or skipped by where they land.
        let mut done = HashSet::new();
        let mut pending = all_of::<ForOperation>(root, ir);
        while let Some(r#loop) = pending.pop() {
            if !done.insert(r#loop) {
                continue;
            }
            let (result, copy): (_, fn(Peeled) -> ForOperation) = if self.peels_front {
                (peel_front(r#loop, ir), |loops| loops.main)
            } else {
                (peel_back(r#loop, ir), |loops| loops.peeled)
            };
            if let Ok(loops) = result
                && (self.peels_front || !self.skips_partial)
            {
                done.insert(copy(loops));
                pending.extend(all_of::<ForOperation>(*copy(loops), ir));
            }
            if done.len() > MAX_LOOPS {
                return Err(root.unsupported(ir, format_args!("would have more than {MAX_LOOPS} loops if peeled")));
            }
        }
        tidy(root, ir, &PatternSet::new());
        Ok(())
    }
}
