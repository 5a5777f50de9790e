//! The bounds and trip counts of `affine.for`, and building maps from others.

use marlstone_affine::{self as affine, Applied, ForOperation};
use marlstone_ir::{AffineExpr, AffineMapAttribute, Arena, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_support::Mixed;

use crate::analysis::linear_system::greatest_common_divisor;

/// One expression over dimensions and symbols.
pub(crate) fn applied(expression: AffineExpr, dimensions: &[Value], symbols: &[Value]) -> Applied {
    Applied { results: vec![expression], dimensions: dimensions.to_vec(), symbols: symbols.to_vec() }
}

pub(crate) fn constant(number: i64) -> Applied {
    applied(number.into(), &[], &[])
}

/// `counter + offset`.
pub(crate) fn shifted(counter: Value, offset: i64) -> Applied {
    applied(AffineExpr::dimension(0) + offset, &[counter], &[])
}

/// Creates an `affine.apply`, `affine.min` or `affine.max` of exactly this map.
pub(crate) fn emit<V: marlstone_ir::OperationView>(e: &mut Emitter, applied: &Applied) -> Value {
    let index = Type::index(e.context());
    let operation = e.plain(V::definition(), &applied.operands(), &[index]);
    applied.set_map_of(operation, "map", e);
    operation.results(e)[0]
}

pub(crate) fn apply(e: &mut Emitter, applied: &Applied) -> Value {
    emit::<affine::ApplyOperation>(e, applied)
}

/// Takes in constants and the maps that made the operands, and creates an `affine.apply` only if one is left.
pub(crate) fn apply_folded(e: &mut Emitter, mut applied: Applied) -> Mixed {
    applied.substitute_constants(e);
    applied.compose(e);
    applied.canonicalize(e);
    match applied.results[0].as_constant() {
        Some(number) => Mixed::Static(number),
        None => Mixed::Dynamic(applied.operand(&applied.results[0]).unwrap_or_else(|| apply(e, &applied))),
    }
}

pub(crate) fn set_lower_bound(r#loop: ForOperation, bound: &Applied, ir: &mut Arena) {
    bound.set_map_of(*r#loop, "lowerBoundMap", ir);
    r#loop.set_lower_bound_operands(ir, &bound.operands());
}

pub(crate) fn set_upper_bound(r#loop: ForOperation, bound: &Applied, ir: &mut Arena) {
    bound.set_map_of(*r#loop, "upperBoundMap", ir);
    r#loop.set_upper_bound_operands(ir, &bound.operands());
}

/// Creates a loop that carries nothing, and whose body is only its terminator.
pub(crate) fn empty_loop(e: &mut Emitter, lower: &Applied, upper: &Applied, step: i64) -> ForOperation {
    let [lower_map, upper_map] = [lower, upper].map(|bound| AffineMapAttribute::new(e.context(), bound.map()));
    let r#loop = ForOperation::builder(e.location)
        .lower_bound_operands(&lower.operands())
        .upper_bound_operands(&upper.operands())
        .lower_bound_map(lower_map)
        .upper_bound_map(upper_map)
        .step(step)
        .results(&[])
        .build(e);
    let index = Type::index(e.context());
    e.fill_region::<affine::YieldOperation>(r#loop.region(e), &[index], |_, _| Vec::new());
    r#loop
}

/// The loop runs as often as the least of these results, if that is positive. `None` for a lower bound of several results.
pub(crate) fn trip_counts(r#loop: ForOperation, ir: &Arena) -> Option<Applied> {
    if let Some(count) = r#loop.constant_trip_count(ir) {
        return i64::try_from(count).ok().map(constant);
    }
    let mut counts = Applied::from(r#loop.upper_bound(ir));
    let [lower] = &counts.absorb(&r#loop.lower_bound(ir).into())[..] else { return None };
    counts.results.iter_mut().for_each(|upper| *upper = &*upper - lower);
    counts.compose(ir);
    counts.results.iter_mut().for_each(|span| *span = span.ceil_div(r#loop.step(ir)));
    Some(counts)
}

/// How often a loop runs, if that is a constant. Its bounds need not be.
pub fn trip_count(r#loop: ForOperation, ir: &Arena) -> Option<u64> {
    let least = trip_counts(r#loop, ir)?.map().constant_results()?.into_iter().min()?;
    Some(least.max(0).unsigned_abs())
}

/// Whether the form of the bounds shows that a loop runs a multiple of `factor` times.
pub(crate) fn runs_a_multiple_of(factor: i64, r#loop: ForOperation, ir: &Arena) -> bool {
    let divisor = trip_counts(r#loop, ir).map_or(1, |counts| {
        let divisors = counts.results.iter().map(|count| i128::from(count.largest_known_divisor()));
        divisors.fold(0, greatest_common_divisor)
    });
    divisor % i128::from(factor) == 0
}
