//! Unrolling `affine.for`.

use marlstone_affine::{Applied, ForOperation};
use marlstone_ir::pass::{Transform, TypedOption};
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, Result, Traits, Value, ensure};
use marlstone_lowering::{Emitter, combiner_and_identity};

use super::reductions::reductions_of;
use crate::affine_bounds::{
    apply, runs_a_multiple_of, set_lower_bound, set_upper_bound, shifted, trip_count, trip_counts,
};
use crate::analysis::facts::Facts;
use crate::loop_like::{all_of, statements_of};
use crate::scf::Unrolled;
use crate::scf::replicate::{append_continuation, check_jam, checked_factor, inline_once, jam, repeat_body};

/// Replaces a loop that runs exactly once by its body.
pub fn promote_single_iteration(r#loop: ForOperation, ir: &mut Arena) -> Result<()> {
    match unless_promoted(r#loop, ir) {
        Some(kept) => Err(kept.unsupported(ir, "is not known to run exactly once")),
        None => Ok(()),
    }
}

pub(super) fn unless_promoted(r#loop: ForOperation, ir: &mut Arena) -> Option<ForOperation> {
    if trip_count(r#loop, ir) != Some(1) {
        return Some(r#loop);
    }
    let lower = Applied::from(r#loop.lower_bound(ir));
    let mut counter = r#loop.induction_variable(ir);
    if counter.is_used(ir) {
        let e = &mut Emitter::before(ir, r#loop);
        counter = match lower.map().single_constant() {
            Some(number) => {
                if let Some(entry) = constant_home(*r#loop, e) {
                    e.set_insertion_point(InsertionPoint::Start(entry));
                }
                e.index(number)
            }
            None if lower.map().is_identity() && lower.symbols.is_empty() => lower.dimensions[0],
            None => apply(e, &lower),
        };
    }
    inline_once(*r#loop, counter, ir);
    None
}

/// Replaces a loop with a constant trip count by that many copies of its body.
pub fn unroll_fully(r#loop: ForOperation, ir: &mut Arena) -> Result<()> {
    match trip_count(r#loop, ir) {
        None => Err(r#loop.unsupported(ir, "has no constant trip count")),
        Some(0) => Ok(()),
        Some(count) => unroll(r#loop, count, ir).map(drop),
    }
}

/// Repeats a loop's body `factor` times. A second loop runs the iterations that are left over.
pub fn unroll(r#loop: ForOperation, factor: u64, ir: &mut Arena) -> Result<Unrolled<ForOperation>> {
    if let Some(unchanged) = trivially_unrolled(r#loop, factor, ir) {
        return Ok(unchanged);
    }
    let (step, counter) = (r#loop.step(ir), r#loop.induction_variable(ir));
    let factor = check_factor(r#loop, factor, ir)?;
    let remainder = split_off_remainder(r#loop, factor, ir)?;
    r#loop.set_step(ir, step * factor);
    repeat_body(*r#loop, factor, ir, |e, copy| apply(e, &shifted(counter, copy * step)));
    Ok(Unrolled { main: unless_promoted(r#loop, ir), remainder })
}

/// Unrolls a loop and merges the copies of its inner loops. All that it carries must be reductions.
pub fn unroll_and_jam(r#loop: ForOperation, factor: u64, ir: &mut Arena) -> Result<Unrolled<ForOperation>> {
    if let Some(unchanged) = trivially_unrolled(r#loop, factor, ir) {
        return Ok(unchanged);
    }
    let (step, counter) = (r#loop.step(ir), r#loop.induction_variable(ir));
    let factor = check_factor(r#loop, factor, ir)?;
    check_jam(*r#loop, step * factor, ir)?;
    let reductions =
        reductions_of(r#loop, ir).ok_or_else(|| r#loop.unsupported(ir, "carries a value that is no reduction"))?;
    let remainder = split_off_remainder(r#loop, factor, ir)?;
    r#loop.set_step(ir, step * factor);
    let jammed = jam(*r#loop, factor, ir, |e, copy| apply(e, &shifted(counter, copy * step)));
    let jammed: ForOperation = jammed.cast(ir).expect("jamming keeps the kind of loop");

    // Each copy reduces its own iterations from the identity, and the partial results are combined afterwards.
    let results: Vec<Value> = jammed.results(ir).to_vec();
    let mut initial = jammed.inits(ir).to_vec();
    let location = jammed.location(ir);
    for (position, reduction) in reductions.iter().enumerate().rev() {
        let uses: Vec<_> = results[position].uses(ir).collect();
        let ty = results[position].ty(ir);
        let (combiner, identity) = combiner_and_identity(&mut Emitter::before(ir, jammed), reduction.kind, ty);
        let combiner = combiner.expect("a reduction has a combiner");
        let e = &mut Emitter::new(ir, InsertionPoint::After(*jammed), location);
        let mut total = results[position];
        for partial in (1..factor as usize).rev().map(|copy| copy * reductions.len() + position) {
            initial[partial] = identity;
            total = e.plain(combiner, &[total, results[partial]], &[ty]).results(e)[0];
        }
        uses.into_iter().for_each(|it| it.operation.set_operand(ir, it.index, total));
    }
    jammed.set_inits(ir, &initial);
    Ok(Unrolled { main: unless_promoted(jammed, ir), remainder })
}

fn trivially_unrolled(r#loop: ForOperation, factor: u64, ir: &mut Arena) -> Option<Unrolled<ForOperation>> {
    if factor == 1 {
        return Some(Unrolled { main: unless_promoted(r#loop, ir), remainder: None });
    }
    (factor > 1 && statements_of(r#loop, ir).is_empty()).then_some(Unrolled { main: Some(r#loop), remainder: None })
}

fn check_factor(r#loop: ForOperation, factor: u64, ir: &Arena) -> Result<i64> {
    if let Some(count) = trip_count(r#loop, ir).filter(|&count| count < factor) {
        return Err(
            r#loop.unsupported(ir, format_args!("runs only {count} times, so it cannot be unrolled by {factor}"))
        );
    }
    let factor = checked_factor(*r#loop, factor, ir)?;
    if r#loop.step(ir).checked_mul(factor).is_none() {
        return Err(r#loop.unsupported(ir, "would have a step that overflows"));
    }
    Ok(factor)
}

/// Ends a loop after its last whole group of `factor` iterations, and gives the loop for the rest if one is left.
fn split_off_remainder(r#loop: ForOperation, factor: i64, ir: &mut Arena) -> Result<Option<ForOperation>> {
    if runs_a_multiple_of(factor, r#loop, ir) {
        return Ok(None);
    }
    let counts = trip_counts(r#loop, ir).filter(|counts| counts.results.len() == 1);
    let counts = counts.ok_or_else(|| r#loop.unsupported(ir, "has a bound that is a minimum or a maximum"))?;
    let mut split = Applied::from(r#loop.lower_bound(ir));
    let lower = split.results[0].clone();
    let count = split.absorb(&counts).remove(0);
    split.results[0] = &lower + (&count - count.modulo(factor)) * r#loop.step(ir);

    // With a negative count the split lies below both bounds, and the remainder must not start there.
    let mut facts = Facts::new(ir);
    let count = facts.expression(&counts.results[0], &counts.dimensions, &counts.symbols);
    let mut start = split.clone();
    if !facts.system.implies(count) {
        start.results.push(lower);
    }
    for bound in [&mut split, &mut start] {
        bound.compose(ir);
        bound.canonicalize(ir);
    }
    let rest: ForOperation = append_continuation(*r#loop, ir).cast(ir).expect("a copy is of the same kind");
    set_lower_bound(rest, &start, ir);
    set_upper_bound(r#loop, &split, ir);
    Ok(unless_promoted(rest, ir))
}

/// `affine-loop-unroll`.
#[derive(Clone)]
pub(super) struct Unroll {
    factor: i64,
    up_to_factor: bool,
    repetitions: u32,
    full_threshold: Option<u32>,
    unrolls_remainder: bool,
}

impl Default for Unroll {
    fn default() -> Self {
        Self { factor: 4, up_to_factor: false, repetitions: 1, full_threshold: None, unrolls_remainder: false }
    }
}

impl Unroll {
    fn apply_to(&self, r#loop: ForOperation, ir: &mut Arena) -> Result<()> {
        let Ok(factor) = u64::try_from(self.factor) else { return unroll_fully(r#loop, ir) };
        let is_short = trip_count(r#loop, ir).is_some_and(|count| count < factor);
        let leaves_remainder = is_short || !runs_a_multiple_of(self.factor, r#loop, ir);
        let is_full = if self.up_to_factor { is_short } else { self.unrolls_remainder && leaves_remainder };
        if is_full { unroll_fully(r#loop, ir) } else { unroll(r#loop, factor, ir).map(drop) }
    }
}

impl Transform for Unroll {
    const NAME: &str = "affine-loop-unroll";
    const SUMMARY: &str = "Repeat the bodies of the innermost affine loops";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("unroll-factor", "How many copies, or -1 for all iterations", |it| &mut it.factor),
        TypedOption::new("unroll-up-to-factor", "Unroll shorter loops fully", |it| &mut it.up_to_factor),
        TypedOption::new("unroll-num-reps", "How often to unroll what is then innermost", |it| &mut it.repetitions),
        TypedOption::new("unroll-full-threshold", "With a factor of -1, unroll all loops up to this length", |it| {
            &mut it.full_threshold
        }),
        TypedOption::new("cleanup-unroll", "Unroll fully where a remainder would be left", |it| {
            &mut it.unrolls_remainder
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        ensure!(self.factor == -1 || self.factor > 0, "unroll-factor must be positive or -1, but is {}", self.factor);
        let threshold = self.full_threshold.filter(|_| self.factor == -1).map(u64::from);
        for _ in 0..if threshold.is_some() { 1 } else { self.repetitions } {
            let mut loops = all_of::<ForOperation>(root, ir);
            loops.retain(|&r#loop| match threshold {
                Some(threshold) => trip_count(r#loop, ir).is_some_and(|count| count <= threshold),
                None => !r#loop.walk(ir).skip(1).any(|inner| inner.is::<ForOperation>(ir)),
            });
            let mut has_changed = false;
            for r#loop in loops {
                let step = r#loop.step(ir);
                if let Err(refusal) = self.apply_to(r#loop, ir) {
                    r#loop.remark(ir, refusal.message());
                }
                has_changed |= !r#loop.is_alive(ir) || r#loop.step(ir) != step;
            }
            if !has_changed {
                break;
            }
        }
        Ok(())
    }
}

/// `affine-loop-unroll-jam`.
#[derive(Clone)]
pub(super) struct UnrollAndJam {
    factor: u32,
}

impl Default for UnrollAndJam {
    fn default() -> Self {
        Self { factor: 4 }
    }
}

impl Transform for UnrollAndJam {
    const NAME: &str = "affine-loop-unroll-jam";
    const SUMMARY: &str = "Unroll the affine loop that starts a function, and merge the copies of its inner loops";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] =
        &[TypedOption::new("unroll-jam-factor", "How many copies", |it| &mut it.factor)];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        ensure!(self.factor > 0, "unroll-jam-factor must be positive");
        let functions = root.walk(ir).filter(|it| it.interface::<marlstone_ir::interfaces::Callable>(ir).is_some());
        let first_loop = |function: Operation| function.regions(ir).first()?.operations(ir).next()?.cast(ir);
        let loops: Vec<ForOperation> = functions.filter_map(first_loop).collect();
        for r#loop in loops {
            if let Err(refusal) = unroll_and_jam(r#loop, self.factor.into(), ir) {
                r#loop.remark(ir, refusal.message());
            }
        }
        Ok(())
    }
}

/// The entry block of the affine scope, or of an isolated operation inside that, such as a `spirv.func`.
fn constant_home(operation: Operation, ir: &Arena) -> Option<Block> {
    let is_top = |owner: Operation| owner.has(ir, Traits::AffineScope) || owner.has(ir, Traits::IsolatedFromAbove);
    let outermost = operation.ancestors(ir).find(|it| it.parent_operation(ir).is_some_and(is_top))?;
    outermost.parent_region(ir)?.entry_block(ir)
}
