//! Merging a nest of `affine.for` into one loop.

use marlstone_affine::{self as affine, Applied, ForOperation};
use marlstone_ir::{AffineExpr, Arena, Diagnostic, InsertionPoint, Operation, Result};
use marlstone_lowering::Emitter;

use crate::affine_bounds::{applied, apply, emit, set_upper_bound};
use crate::analysis::facts::Facts;
use crate::loop_like::{is_for, is_inside, perfect_nest, terminator_of};
use crate::scf::coalesce::{coalesce_bands, passes_values_through};
use crate::scf::replicate::inline_once;

/// Coalesces what it can of the perfect nest that starts at a loop. It gives the outermost loop that it made.
pub fn coalesce_nest(outermost: ForOperation, ir: &mut Arena) -> Result<ForOperation> {
    coalesce_bands(outermost, ir, coalesce)
}

/// Makes the first of these perfectly nested loops run through the iterations of all of them, and gives it.
/// Each must count from 0 by 1.
pub fn coalesce(band: &[ForOperation], ir: &mut Arena) -> Result<ForOperation> {
    let [outermost, _, ..] = *band else { return Err(Diagnostic::error("coalescing needs at least two loops")) };
    check(band, ir)?;
    let (d0, s0) = (AffineExpr::dimension(0), AffineExpr::symbol(0));
    let may_be_negative = |r#loop: &ForOperation| {
        let mut facts = Facts::new(ir);
        !facts.results(r#loop.upper_bound(ir)).into_iter().all(|bound| facts.system.implies(bound))
    };
    // One negative count makes the product negative, but two would make it positive.
    let clamped: Vec<ForOperation> = band.iter().copied().filter(may_be_negative).skip(1).collect();

    let e = &mut Emitter::before(ir, outermost);
    let mut counts = Vec::new();
    let mut total = None;
    for r#loop in band {
        let upper = Applied::from(r#loop.upper_bound(e));
        let mut count =
            if upper.results.len() == 1 { apply(e, &upper) } else { emit::<affine::MinOperation>(e, &upper) };
        if clamped.contains(r#loop) {
            let mut candidates = applied(s0.clone(), &[], &[count]);
            candidates.results.push(0.into());
            count = emit::<affine::MaxOperation>(e, &candidates);
        }
        counts.push(count);
        total = Some(total.map_or(count, |total| apply(e, &applied(&d0 * &s0, &[total], &[count]))));
    }
    let total = total.expect("a band has loops");
    let scope = affine::affine_scope(outermost, ir);
    let is_symbol = affine::is_valid_symbol(total, scope, ir);
    let upper = if is_symbol { applied(s0.clone(), &[], &[total]) } else { applied(d0.clone(), &[total], &[]) };
    set_upper_bound(outermost, &upper, ir);

    let mut rest = outermost.induction_variable(ir);
    let old_uses: Vec<_> = rest.uses(ir).collect();
    let (start, location) = (InsertionPoint::Start(outermost.body(ir)), outermost.location(ir));
    let e = &mut Emitter::new(ir, start, location);
    let mut counters = Vec::new();
    for &count in counts[1..].iter().rev() {
        counters.push(apply(e, &applied(d0.modulo(&s0), &[rest], &[count])));
        rest = apply(e, &applied(d0.floor_div(&s0), &[rest], &[count]));
    }
    old_uses.into_iter().for_each(|it| it.operation.set_operand(ir, it.index, rest));
    for (&r#loop, counter) in band.iter().rev().zip(counters) {
        inline_once(*r#loop, counter, ir);
    }
    Ok(outermost)
}

fn check(band: &[ForOperation], ir: &Arena) -> Result<()> {
    let outermost = band[0];
    let refuse = |reason: &str| Err(outermost.unsupported(ir, format_args!("cannot be coalesced: {reason}")));
    if !perfect_nest(outermost, ir).starts_with(band) {
        return refuse("the loops are not perfectly nested");
    }
    if band.iter().any(|it| it.step(ir) != 1 || it.lower_bound(ir).map.single_constant() != Some(0)) {
        return refuse("a loop does not count from 0 by 1");
    }
    let scope = affine::affine_scope(outermost, ir);
    // Only the outermost count may be a dimension of the product, and a minimum cannot be one.
    let symbolic = &band[usize::from(outermost.upper_bound(ir).map.result_count() == 1)..];
    let mut bounds = symbolic.iter().flat_map(|r#loop| r#loop.upper_bound_operands(ir));
    if !bounds.all(|&bound| affine::is_valid_symbol(bound, scope, ir) && !is_inside(bound, *outermost, ir)) {
        return refuse("a bound is no symbol from outside the nest");
    }
    for pair in band.windows(2) {
        let [outer, inner] = [pair[0], pair[1]];
        let changes_nothing = terminator_of(inner, ir).operands(ir) == inner.carried_values(ir);
        if !(passes_values_through(*outer, *inner, ir) || changes_nothing && outer.inits(ir).is_empty()) {
            return refuse("the loops do not carry the same values");
        }
    }
    let known_total = band.iter().filter_map(|it| it.constant_trip_count(ir)).try_fold(1, u64::checked_mul);
    if known_total.is_none_or(|total| i64::try_from(total).is_err()) {
        return refuse("an index cannot hold the number of iterations");
    }
    Ok(())
}

/// `affine-loop-coalescing`, which covers `scf.for` too.
pub(super) fn coalesce_all(root: Operation, ir: &mut Arena) -> Result<()> {
    let loops: Vec<Operation> = root.walk(ir).filter(|&it| is_for(it, ir)).collect();
    for r#loop in loops {
        if !r#loop.is_alive(ir) {
            continue;
        }
        // Most loops start no nest, so a refusal is not worth a remark.
        if let Some(r#loop) = r#loop.cast(ir) {
            _ = coalesce_nest(r#loop, ir);
        } else if let Some(r#loop) = r#loop.cast(ir) {
            _ = crate::scf::coalesce_nest(r#loop, ir);
        }
    }
    Ok(())
}
