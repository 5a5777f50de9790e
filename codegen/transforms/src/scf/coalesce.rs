//! Merging a nest of `scf.for` into one loop.

use marlstone_affine as affine;
use marlstone_arith as arith;
use marlstone_ir::{AffineExpr, Arena, InsertionPoint, Operation, OperationView, Result, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_scf::ForOperation;
use marlstone_support::Mixed;
use marlstone_support::editing::{dynamics, interned, statics};

use super::replicate::inline_once;
use super::unroll::{at_least_lower_bound, has_ordered_bounds};
use crate::affine_bounds::{applied, apply_folded};
use crate::loop_like::{body_of, counters_of, initial_values, is_inside, perfect_nest, terminator_of};

/// Whether an inner loop starts from just what the outer one carries, and the outer one yields just its results.
pub(crate) fn passes_values_through(outer: Operation, inner: Operation, ir: &Arena) -> bool {
    let carried = &body_of(outer, ir).arguments(ir)[1..];
    initial_values(inner, ir) == carried
        && carried.iter().all(|value| value.single_use(ir).is_some())
        && terminator_of(outer, ir).operands(ir) == inner.results(ir)
}

/// Coalesces the longest bands of a perfect nest that allow it, from the inside. It gives the outermost new loop.
pub(crate) fn coalesce_bands<Loop: OperationView + Copy + Into<Operation>>(
    outermost: Loop,
    ir: &mut Arena,
    coalesce: fn(&[Loop], &mut Arena) -> Result<Loop>,
) -> Result<Loop> {
    let nest = perfect_nest(outermost, ir);
    let mut coalesced = None;
    let mut end = nest.len();
    while end > 1 {
        match (0..end - 1).find(|&start| coalesce(&nest[start..end], ir).is_ok()) {
            Some(start) => {
                coalesced = Some(nest[start]);
                end = start;
            }
            None => end -= 1,
        }
    }
    coalesced.ok_or_else(|| outermost.into().unsupported(ir, "starts no nest that can be coalesced"))
}

/// Coalesces what it can of the perfect nest that starts at a loop. It gives the outermost loop that it made.
pub fn coalesce_nest(outermost: ForOperation, ir: &mut Arena) -> Result<ForOperation> {
    coalesce_bands(outermost, ir, coalesce)
}

/// Makes the first of these perfectly nested loops run through the iterations of all of them, and gives it.
pub fn coalesce(band: &[ForOperation], ir: &mut Arena) -> Result<ForOperation> {
    let [outermost, .., innermost] = *band else {
        return Err(marlstone_ir::Diagnostic::error("coalescing needs at least two loops"));
    };
    check(band, ir)?;
    let ty = outermost.step(ir).ty(ir);
    // One negative count makes the product negative, but two would make it positive.
    let needs_clamping = band.iter().filter(|&&r#loop| !has_ordered_bounds(r#loop, ir)).count() > 1;
    let mut counts = Vec::new();
    for &r#loop in band {
        let e = &mut Emitter::before(ir, outermost);
        let mut upper = r#loop.upper_bound(e);
        if needs_clamping {
            upper = at_least_lower_bound(e, r#loop, upper);
        }
        counts.push(trip_count(e, r#loop, upper));
        restore_counter(r#loop, innermost, ir);
    }
    let e = &mut Emitter::before(ir, outermost);
    let total = counts[1..].iter().fold(counts[0], |total, &count| product(e, total, count));
    let bounds = [e.integer(ty, 0), total, e.integer(ty, 1)];
    bounds.into_iter().enumerate().for_each(|(position, bound)| outermost.set_operand(ir, position, bound));

    let linear = counters_of(*outermost, ir)[0];
    let old_uses: Vec<_> = linear.uses(ir).collect();
    let (start, location) = (InsertionPoint::Start(body_of(outermost, ir)), outermost.location(ir));
    let counters = delinearize(&mut Emitter::new(ir, start, location), linear, &counts);
    old_uses.into_iter().for_each(|it| it.operation.set_operand(ir, it.index, counters[0]));
    for (&r#loop, &counter) in band.iter().zip(&counters).skip(1).rev() {
        inline_once(*r#loop, counter, ir);
    }
    Ok(outermost)
}

fn check(band: &[ForOperation], ir: &Arena) -> Result<()> {
    let outermost = band[0];
    let ty = outermost.step(ir).ty(ir);
    let refuse = |reason: &str| Err(outermost.unsupported(ir, format_args!("cannot be coalesced: {reason}")));
    if !perfect_nest(outermost, ir).starts_with(band) {
        return refuse("the loops are not perfectly nested");
    }
    if !band.windows(2).all(|pair| passes_values_through(*pair[0], *pair[1], ir)) {
        return refuse("the loops do not carry the same values");
    }
    for r#loop in band {
        if r#loop.operands(ir)[..3].iter().any(|&bound| is_inside(bound, *outermost, ir)) {
            return refuse("an inner loop's bounds are defined in the nest");
        }
        if r#loop.step(ir).ty(ir) != ty || r#loop.unsigned_cmp(ir) {
            return refuse("the counters are not all signed and of one type");
        }
        if r#loop.step(ir).constant_i64(ir).is_some_and(|step| step <= 0) {
            return refuse("a step is not positive");
        }
    }
    let width = ty.bit_width().unwrap_or(64).min(64);
    let known_total = band.iter().filter_map(|r#loop| r#loop.trip_count(ir)).try_fold(1, u64::checked_mul);
    if known_total.is_none_or(|total| total >> width.saturating_sub(1) != 0) {
        return refuse("the counter's type cannot hold the number of iterations");
    }
    Ok(())
}

fn trip_count(e: &mut Emitter, r#loop: ForOperation, upper: Value) -> Value {
    let [lower, step] = [r#loop.lower_bound(e), r#loop.step(e)];
    let ty = step.ty(e);
    if let Some(count) = r#loop.trip_count(e) {
        return e.integer(ty, count as i64);
    }
    if lower.is_zero(e) && step.is_one(e) {
        return upper;
    }
    if ty.is_index() {
        let [s0, s1, s2] = [0, 1, 2].map(AffineExpr::symbol);
        let count = apply_folded(e, applied((s1 - s0).ceil_div(s2), &[], &[lower, upper, step]));
        return e.value(count);
    }
    let span = if lower.is_zero(e) { upper } else { e.apply::<arith::SubIOperation>(&[upper, lower]) };
    if step.is_one(e) { span } else { e.apply::<arith::CeilDivSIOperation>(&[span, step]) }
}

/// Lets the users of a counter compute its old value from one that counts from 0 by 1.
fn restore_counter(r#loop: ForOperation, innermost: ForOperation, ir: &mut Arena) {
    let [lower, step] = [r#loop.lower_bound(ir), r#loop.step(ir)];
    let counter = counters_of(*r#loop, ir)[0];
    let uses: Vec<_> = counter.uses(ir).collect();
    if lower.is_zero(ir) && step.is_one(ir) || uses.is_empty() {
        return;
    }
    let (start, location) = (InsertionPoint::Start(body_of(innermost, ir)), r#loop.location(ir));
    let e = &mut Emitter::new(ir, start, location);
    let old = if step.ty(e).is_index() {
        let expression = AffineExpr::dimension(0) * AffineExpr::symbol(1) + AffineExpr::symbol(0);
        let old = apply_folded(e, applied(expression, &[counter], &[lower, step]));
        e.value(old)
    } else {
        let scaled = if step.is_one(e) { counter } else { e.apply::<arith::MulIOperation>(&[counter, step]) };
        if lower.is_zero(e) { scaled } else { e.apply::<arith::AddIOperation>(&[scaled, lower]) }
    };
    uses.into_iter().for_each(|it| it.operation.set_operand(ir, it.index, old));
}

fn product(e: &mut Emitter, lhs: Value, rhs: Value) -> Value {
    if !lhs.ty(e).is_index() {
        return e.apply::<arith::MulIOperation>(&[lhs, rhs]);
    }
    let product = apply_folded(e, applied(AffineExpr::symbol(0) * AffineExpr::symbol(1), &[], &[lhs, rhs]));
    e.value(product)
}

fn delinearize(e: &mut Emitter, linear: Value, counts: &[Value]) -> Vec<Value> {
    if linear.ty(e).is_index() {
        let size =
            |&count: &Value| count.constant_i64(e).filter(|&it| it > 0).map_or(Mixed::Dynamic(count), Mixed::Static);
        let basis: Vec<Mixed> = counts.iter().map(size).collect();
        let types = vec![Type::index(e.context()); counts.len()];
        let split = affine::DelinearizeIndexOperation::builder(e.location)
            .linear_index(linear)
            .dynamic_basis(&dynamics(&basis))
            .static_basis(interned(e, &statics(&basis)))
            .multi_index(&types)
            .build(e);
        return split.multi_index(e).to_vec();
    }
    let mut counters = Vec::new();
    let mut rest = linear;
    for &count in counts[1..].iter().rev() {
        counters.push(e.apply::<arith::RemSIOperation>(&[rest, count]));
        rest = e.apply::<arith::DivSIOperation>(&[rest, count]);
    }
    counters.push(rest);
    counters.reverse();
    counters
}
