//! Dropping the candidates of `affine.min` and `affine.max` that cannot win.

use marlstone_affine::{self as affine, Application, Applied};
use marlstone_ir::rewrite::{Matched, PatternSet, apply_greedily_to, require};
use marlstone_ir::{AffineMapAttribute, Arena, Operation, Result};
use marlstone_lowering::Emitter;

use crate::affine_bounds::apply;
use crate::analysis::facts::Facts;

pub(crate) fn is_extremum(operation: Operation, ir: &Arena) -> bool {
    operation.is::<affine::MinOperation>(ir) || operation.is::<affine::MaxOperation>(ir)
}

/// The map of an extremum, less the results that another always equals or beats.
fn possible_winners(extremum: Operation, ir: &Arena, assume: impl FnOnce(&mut Facts)) -> Option<Applied> {
    let map = extremum.attribute(ir, "map")?.cast::<AffineMapAttribute>()?.map();
    let application = Application::new(map, extremum.operands(ir));
    let mut facts = Facts::new(ir);
    let mut terms = facts.results(application);
    assume(&mut facts);
    if extremum.is::<affine::MaxOperation>(ir) {
        terms = terms.into_iter().map(|term| -term).collect();
    }
    let mut winners = Applied::from(application);
    // Of two that are equal, a constant stays.
    for drops_constants in [false, true] {
        for position in (0..terms.len()).rev() {
            let beats = |other: usize| {
                other != position && facts.system.implies(terms[position].clone() - terms[other].clone())
            };
            if terms[position].as_constant().is_some() == drops_constants && (0..terms.len()).any(beats) {
                terms.remove(position);
                winners.results.remove(position);
            }
        }
    }
    Some(winners)
}

/// Replaces an extremum by an `affine.apply`, if one candidate always wins. `assume` may add to what is known.
pub(crate) fn resolve_extremum(extremum: Operation, ir: &mut Arena, assume: impl FnOnce(&mut Facts)) -> Matched {
    let mut winner = possible_winners(extremum, ir, assume)?;
    require(winner.results.len() == 1)?;
    winner.substitute_constants(ir);
    winner.canonicalize(ir);
    winner.results[0] = winner.results[0].simplify();
    let value = apply(&mut Emitter::before(ir, extremum), &winner);
    extremum.replace_with(ir, &[value]);
    Some(())
}

/// Drops the candidates that cannot win from these `affine.min` and `affine.max` operations, and canonicalizes them.
pub fn simplify_extrema(operations: &[Operation], ir: &mut Arena) {
    for &extremum in operations {
        if is_extremum(extremum, ir)
            && let Some(winners) = possible_winners(extremum, ir, |_| {})
        {
            winners.set_map_of(extremum, "map", ir);
        }
    }
    let patterns = map_patterns(ir);
    apply_greedily_to(operations, ir, &patterns);
}

/// `affine-simplify-min-max`.
pub(crate) fn simplify_all_extrema(root: Operation, ir: &mut Arena) -> Result<()> {
    let extrema: Vec<Operation> = root.walk(ir).filter(|&it| is_extremum(it, ir)).collect();
    simplify_extrema(&extrema, ir);
    let patterns = map_patterns(ir);
    marlstone_lowering::tidy(root, ir, &patterns);
    Ok(())
}

fn map_patterns(ir: &Arena) -> PatternSet<'static> {
    let mut patterns = PatternSet::new();
    for root in
        [affine::MinOperation::definition(), affine::MaxOperation::definition(), affine::ApplyOperation::definition()]
    {
        patterns.add_canonicalization_of(ir.context(), root);
    }
    patterns
}
