//! Unrolling `scf.for`.

use marlstone_arith as arith;
use marlstone_ir::{Arena, Result, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::ForOperation;

use super::replicate::{Unrolled, append_continuation, check_jam, checked_factor, inline_once, jam, repeat_body};
use crate::analysis::facts::Facts;
use crate::loop_like::{counters_of, statements_of};

/// Replaces a loop that runs exactly once by its body.
pub fn promote_single_iteration(r#loop: ForOperation, ir: &mut Arena) -> Result<()> {
    match unless_promoted(r#loop, ir) {
        Some(kept) => Err(kept.unsupported(ir, "is not known to run exactly once")),
        None => Ok(()),
    }
}

fn unless_promoted(r#loop: ForOperation, ir: &mut Arena) -> Option<ForOperation> {
    if r#loop.trip_count(ir) != Some(1) {
        return Some(r#loop);
    }
    inline_once(*r#loop, r#loop.lower_bound(ir), ir);
    None
}

/// Replaces a loop with a constant trip count by that many copies of its body.
pub fn unroll_fully(r#loop: ForOperation, ir: &mut Arena) -> Result<()> {
    match r#loop.trip_count(ir) {
        None => Err(r#loop.unsupported(ir, "has no constant trip count")),
        Some(0) => Ok(()),
        Some(count) => unroll(r#loop, count, ir).map(drop),
    }
}

/// Repeats a loop's body `factor` times. A second loop runs the iterations that are left over.
pub fn unroll(r#loop: ForOperation, factor: u64, ir: &mut Arena) -> Result<Unrolled<ForOperation>> {
    let factor = checked_factor(*r#loop, factor, ir)?;
    if statements_of(r#loop, ir).is_empty() {
        return Ok(Unrolled { main: Some(r#loop), remainder: None });
    }
    if factor == 1 {
        return Ok(Unrolled { main: unless_promoted(r#loop, ir), remainder: None });
    }
    let step = r#loop.step(ir);
    let long_step = constant_long_step(r#loop, factor, ir)?;
    let split = split_point(r#loop, factor, ir);
    let ty = step.ty(ir);
    let e = &mut Emitter::before(ir, r#loop);
    let long_step = match long_step {
        Some(number) => e.integer(ty, number),
        None => {
            let factor = e.integer(ty, factor);
            e.apply::<arith::MulIOperation>(&[step, factor])
        }
    };
    let mut remainder = None;
    if let Some(split) = split {
        let rest = append_continuation(*r#loop, ir).cast::<ForOperation>(ir).expect("a copy is of the same kind");
        rest.set_lower_bound(ir, split);
        r#loop.set_upper_bound(ir, split);
        remainder = unless_promoted(rest, ir);
    }
    r#loop.set_step(ir, long_step);
    let counter = counters_of(*r#loop, ir)[0];
    repeat_body(*r#loop, factor, ir, |e, copy| {
        let ty = step.ty(e);
        let copy = e.integer(ty, copy);
        let offset = e.apply::<arith::MulIOperation>(&[step, copy]);
        e.apply::<arith::AddIOperation>(&[counter, offset])
    });
    Ok(Unrolled { main: unless_promoted(r#loop, ir), remainder })
}

/// A bound or step as the number that the loop takes it for.
pub(super) fn number_of(value: Value, r#loop: ForOperation, ir: &Arena) -> Option<i128> {
    let bits = value.constant_integer(ir)?;
    if r#loop.unsigned_cmp(ir) { bits.to_u64().map(i128::from) } else { bits.to_i64().map(i128::from) }
}

/// The step times the factor, if the step is a constant. It is an error if the counter's type cannot hold that.
fn constant_long_step(r#loop: ForOperation, factor: i64, ir: &Arena) -> Result<Option<i64>> {
    let step = number_of(r#loop.step(ir), r#loop, ir);
    let width = r#loop.step(ir).ty(ir).bit_width().unwrap_or(64).min(64);
    let limit = 1_i128 << width.saturating_sub(u32::from(!r#loop.unsigned_cmp(ir)));
    let long_step = step.unwrap_or(1) * i128::from(factor);
    if !(1..limit).contains(&long_step) {
        return Err(r#loop.unsupported(ir, format_args!("cannot count in steps of {long_step}")));
    }
    Ok(step.map(|_| long_step as i64))
}

/// Where the last whole group of `factor` iterations ends, unless that is known to be the end of the loop.
fn split_point(r#loop: ForOperation, factor: i64, ir: &mut Arena) -> Option<Value> {
    let [lower, upper, step] = [r#loop.lower_bound(ir), r#loop.upper_bound(ir), r#loop.step(ir)];
    let ty = step.ty(ir);
    let e = &mut Emitter::before(ir, r#loop);
    if let Some(count) = r#loop.trip_count(e) {
        let left_over = count % factor.unsigned_abs();
        if left_over == 0 {
            return None;
        }
        if let (Some(lower), Some(step)) = (number_of(lower, r#loop, e), number_of(step, r#loop, e)) {
            return Some(e.integer(ty, (lower + i128::from(count - left_over) * step) as i64));
        }
    }
    let end = at_least_lower_bound(e, r#loop, upper);
    let span = e.apply::<arith::SubIOperation>(&[end, lower]);
    let one = e.integer(ty, 1);
    let rounding = e.apply::<arith::SubIOperation>(&[step, one]);
    let rounded = e.apply::<arith::AddIOperation>(&[span, rounding]);
    let count = e.apply::<arith::DivUIOperation>(&[rounded, step]);
    let factor = e.integer(ty, factor);
    let left_over = if ty.is_index() {
        e.apply::<arith::RemSIOperation>(&[count, factor])
    } else {
        // A count of a narrow type may well have its top bit set.
        e.apply::<arith::RemUIOperation>(&[count, factor])
    };
    let whole = e.apply::<arith::SubIOperation>(&[count, left_over]);
    let distance = e.apply::<arith::MulIOperation>(&[whole, step]);
    Some(e.apply::<arith::AddIOperation>(&[lower, distance]))
}

/// Whether the upper bound is known not to lie below the lower one.
pub(super) fn has_ordered_bounds(r#loop: ForOperation, ir: &Arena) -> bool {
    let lower = r#loop.lower_bound(ir);
    if r#loop.unsigned_cmp(ir) {
        return lower.is_zero(ir) || r#loop.trip_count(ir).is_some_and(|count| count > 0);
    }
    Facts::is_at_most(lower, r#loop.upper_bound(ir), ir)
}

/// Raises a point between the bounds to the lower one, in case the bounds are the wrong way round.
pub(super) fn at_least_lower_bound(e: &mut Emitter, r#loop: ForOperation, point: Value) -> Value {
    let operands = [point, r#loop.lower_bound(e)];
    if has_ordered_bounds(r#loop, e) {
        point
    } else if r#loop.unsigned_cmp(e) {
        e.apply::<arith::MaxUIOperation>(&operands)
    } else {
        e.apply::<arith::MaxSIOperation>(&operands)
    }
}

/// Unrolls a loop and merges the copies of its inner loops. The trip count must be a constant that the factor divides,
/// or else a smaller one. It gives the loop, unless that was replaced by its body.
pub fn unroll_and_jam(r#loop: ForOperation, factor: u64, ir: &mut Arena) -> Result<Option<ForOperation>> {
    checked_factor(*r#loop, factor.min(1), ir)?;
    if factor == 1 {
        return Ok(Some(r#loop));
    }
    if !r#loop.results(ir).is_empty() {
        return Err(r#loop.unsupported(ir, "carries values, so its iterations cannot be jammed"));
    }
    let count = r#loop.trip_count(ir).ok_or_else(|| r#loop.unsupported(ir, "has no constant trip count"))?;
    if count == 0 || statements_of(r#loop, ir).is_empty() {
        return Ok(Some(r#loop));
    }
    if count % factor.min(count) != 0 {
        return Err(r#loop.unsupported(ir, format_args!("runs {count} times, which is no multiple of {factor}")));
    }
    let factor = checked_factor(*r#loop, factor.min(count), ir)?;
    let window = constant_long_step(r#loop, factor, ir)?;
    check_jam(*r#loop, window.filter(|&it| it > 0).unwrap_or(i64::MAX), ir)?;

    let step = r#loop.step(ir);
    let multiple_of_step = |e: &mut Emitter, factor: i64| {
        let ty = step.ty(e);
        if let Some(step) = step.constant_i64(e) {
            return e.integer(ty, step.wrapping_mul(factor));
        }
        let factor = e.integer(ty, factor);
        e.apply::<arith::MulIOperation>(&[step, factor])
    };
    let long_step = multiple_of_step(&mut Emitter::before(ir, r#loop), factor);
    r#loop.set_step(ir, long_step);
    let counter = counters_of(*r#loop, ir)[0];
    jam(*r#loop, factor, ir, |e, copy| {
        let offset = multiple_of_step(e, copy);
        e.apply::<arith::AddIOperation>(&[counter, offset])
    });
    Ok(unless_promoted(r#loop, ir))
}
