//! Simplifying the maps and sets that operations hold.

use marlstone_affine as affine;
use marlstone_ir::rewrite::{PatternSet, apply_greedily_to};
use marlstone_ir::{
    AffineConstraint, AffineExpr, AffineMapAttribute, AffineOperator, Arena, Attribute, IntegerSet,
    IntegerSetAttribute, Operation, Result,
};

use crate::analysis::linear_system::{Linear, LinearSystem};

/// `affine-simplify-structures`.
pub(super) fn simplify_structures(root: Operation, ir: &mut Arena) -> Result<()> {
    let mut operations: Vec<Operation> = root.walk_post_order(ir).collect();
    for &operation in &operations {
        let discardable = operation.discardable_attributes(ir).iter().map(|(name, value)| (name.as_str(), value));
        let attributes: Vec<(&str, Attribute)> =
            operation.inherent_attributes(ir).map(|(name, value)| (name as &str, value)).chain(discardable).collect();
        for (name, value) in attributes {
            if let Some(map) = value.cast::<AffineMapAttribute>() {
                let simple = AffineMapAttribute::new(ir.context(), map.map().simplify());
                operation.set_attribute(ir, name, simple);
            } else if let Some(set) = value.cast::<IntegerSetAttribute>() {
                let simple = IntegerSetAttribute::new(ir.context(), simplify_set(set.set()));
                operation.set_attribute(ir, name, simple);
            }
        }
    }
    let kinds =
        [affine::ApplyOperation::definition(), affine::ForOperation::definition(), affine::IfOperation::definition()];
    let mut patterns = PatternSet::new();
    for kind in kinds {
        patterns.add_canonicalization_of(ir.context(), kind);
    }
    operations.retain(|operation| kinds.contains(&operation.definition(ir)));
    apply_greedily_to(&operations, ir, &patterns);
    Ok(())
}

/// The same points with the equalities first, and without the inequalities that always hold or that a parallel one implies.
fn simplify_set(set: &IntegerSet) -> IntegerSet {
    if is_empty(set) {
        return IntegerSet::empty(set.dimension_count(), set.symbol_count());
    }
    let mut equalities = Vec::new();
    let mut inequalities: indexmap::IndexMap<AffineExpr, i64> = indexmap::IndexMap::new();
    for constraint in set.constraints() {
        let expression = constraint.expression.simplify();
        if expression.as_constant().is_some() {
            continue;
        }
        let (terms, constant) = expression.with_constant(AffineOperator::Add).unwrap_or((&expression, 0));
        // The set is not empty, so the divisor of an equality's terms divides its constant too.
        let divisor = if terms.is_pure_affine() { terms.largest_known_divisor().max(1) } else { 1 };
        let (terms, constant) = (terms.floor_div(divisor).simplify(), constant.div_euclid(divisor));
        if constraint.is_equality {
            equalities.push(AffineConstraint::zero(terms + constant));
        } else {
            let tightest = inequalities.entry(terms).or_insert(constant);
            *tightest = constant.min(*tightest);
        }
    }
    let inequalities =
        inequalities.into_iter().map(|(terms, constant)| AffineConstraint::non_negative(terms + constant));
    IntegerSet::new(set.dimension_count(), set.symbol_count(), equalities.into_iter().chain(inequalities))
}

fn is_empty(set: &IntegerSet) -> bool {
    let mut system = LinearSystem::default();
    let inputs: Vec<Linear> = (0..set.input_count()).map(|_| system.variable()).collect();
    let (dimensions, symbols) = inputs.split_at(set.dimension_count());
    for constraint in set.constraints() {
        let term = system.expression(&constraint.expression.simplify(), dimensions, symbols);
        system.assume(constraint, term);
    }
    !system.allows([])
}
