//! The folds.

use marlstone_ir::rewrite::prelude::*;
use marlstone_ir::{
    AffineConstraint, AffineExpr, AffineMapAttribute, DenseElementsAttribute, IntegerSet, IntegerSetAttribute,
    SymbolTables,
};
use marlstone_memref as memref;
use marlstone_support::editing::{ListField, folded_index, linear_position, operand};
use marlstone_support::{Mixed, constant_integer, shape_of};
use marlstone_ub::PoisonAttribute;

use crate::compose::{Applied, remove_duplicates};
use crate::{Access, Application, operations::*};

pub(crate) const BASIS: ListField = ListField("dynamic_basis", "static_basis");

pub(crate) static FOLDS: &[Attachment] = folds! {
    ApplyOperation => apply,
    MinOperation | MaxOperation => extremum,
    ForOperation => for_loop,
    IfOperation => condition,
    ParallelOperation => parallel,
    LoadOperation => load,
    StoreOperation | PrefetchOperation | DmaStartOperation | DmaWaitOperation => memref::skip_casts,
    DelinearizeIndexOperation => delinearize,
    LinearizeIndexOperation => linearize,
};

/// The `map` of an operation, with the operands that come last.
pub(crate) fn applied(operation: Operation, ir: &Arena) -> Option<Applied> {
    let map = operation.attribute(ir, "map")?.cast::<AffineMapAttribute>()?.map();
    let operands = operation.operands(ir);
    Some(Application::new(map, &operands[operands.len().checked_sub(map.input_count())?..]).into())
}

fn apply<'c>(apply: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let mut applied = applied(apply, ir)?;
    if let Some(value) = applied.operand(&applied.results[0]) {
        return Some(value.into());
    }
    applied.substitute_constants(ir);
    let divides_by_zero = |node: &AffineExpr| {
        node.as_binary().is_some_and(|(operator, lhs, rhs)| {
            lhs.as_constant().is_some() && rhs.as_constant() == Some(0) && operator.evaluate(1, 0).is_none()
        })
    };
    if applied.results[0].post_order().any(divides_by_zero) {
        return Some(Folded::Constant(PoisonAttribute::new(ir.context()).into()));
    }
    Some(folded_index(ir, Mixed::Static(applied.results[0].evaluate(&[], &[])?)))
}

fn constant_extremum(applied: &Applied, is_maximum: bool) -> Option<i64> {
    let values = applied.map().constant_results()?.into_iter();
    if is_maximum { values.max() } else { values.min() }
}

fn extremum<'c>(operation: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let old = applied(operation, ir)?;
    let mut new = old.clone();
    for result in &mut new.results {
        let mut single = Applied { results: vec![result.clone()], ..old.clone() };
        single.substitute_constants(ir);
        *result = single.results.pop().filter(|it| it.as_constant().is_some()).unwrap_or_else(|| result.clone());
    }
    if let Some(value) = constant_extremum(&new, operation.is::<MaxOperation>(ir)) {
        return Some(folded_index(ir, Mixed::Static(value)));
    }
    require(new != old)?;
    new.set_map_of(operation, "map", ir);
    Some(Folded::InPlace)
}

fn simplify_bound(bound: Application, is_lower: bool, ir: &Arena) -> Option<Applied> {
    let mut new = Applied::from(bound);
    if !is_lower {
        new.drop_dominated(false, ir);
    }
    new.compose(ir);
    new.canonicalize(ir);
    if is_lower {
        new.drop_dominated(true, ir);
    }
    remove_duplicates(&mut new.results);
    if let Some(value) = constant_extremum(&new, is_lower) {
        new = Applied { results: vec![value.into()], dimensions: vec![], symbols: vec![] };
    }
    (new.map() != *bound.map).then_some(new)
}

fn for_loop<'c>(for_loop: ForOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let mut folded = None;
    if let Some(bound) = simplify_bound(for_loop.lower_bound(ir), true, ir) {
        bound.set_map_of(*for_loop, "lowerBoundMap", ir);
        for_loop.set_lower_bound_operands(ir, &bound.operands());
        folded = Some(Folded::InPlace);
    }
    if let Some(bound) = simplify_bound(for_loop.upper_bound(ir), false, ir) {
        bound.set_map_of(*for_loop, "upperBoundMap", ir);
        for_loop.set_upper_bound_operands(ir, &bound.operands());
        folded = Some(Folded::InPlace);
    }
    trivial_results(for_loop, ir).map(|values| Folded::values(&values)).or(folded)
}

/// The results of a loop that never runs, or that only passes values on.
fn trivial_results(for_loop: ForOperation, ir: &Arena) -> Option<Vec<Value>> {
    let (inits, trips) = (for_loop.inits(ir), for_loop.constant_trip_count(ir));
    require(!inits.is_empty())?;
    let only = for_loop.body(ir).first_operation(ir).filter(|it| it.is::<YieldOperation>(ir));
    let (yielded, carried) = (only.map(|it| it.operands(ir)), for_loop.carried_values(ir));
    if trips == Some(0) || yielded == Some(carried) {
        return Some(inits.to_vec());
    }
    let trips = trips?;
    let result = |(index, &value): (usize, &Value)| match carried.iter().position(|&it| it == value) {
        Some(from) => (from == index || trips == 1).then(|| inits[from]),
        None => (value != for_loop.induction_variable(ir)).then_some(value),
    };
    yielded?.iter().enumerate().map(result).collect()
}

fn condition<'c>(choice: IfOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let set = choice.condition(ir).set();
    let (dimensions, symbols) = choice.arguments(ir).split_at_checked(set.dimension_count())?;
    let results = set.constraints().iter().map(|it| it.expression.clone()).collect();
    let old = Applied { results, dimensions: dimensions.to_vec(), symbols: symbols.to_vec() };
    let mut new = old.clone();
    if choice.arguments(ir).iter().any(|it| it.defined_by::<ApplyOperation>(ir).is_some()) {
        new.compose(ir);
    }
    new.canonicalize(ir);
    require(new != old)?;
    choice.set_arguments(ir, &new.operands());
    let constraints = new.results.iter().zip(set.constraints());
    let constraints = constraints.map(|(new, old)| AffineConstraint { expression: new.clone(), ..*old });
    let set =
        IntegerSetAttribute::new(ir.context(), IntegerSet::new(new.dimensions.len(), new.symbols.len(), constraints));
    choice.set_condition(ir, set);
    Some(Folded::InPlace)
}

fn parallel<'c>(parallel: ParallelOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let old = [parallel.lower_bounds(ir), parallel.upper_bounds(ir)].map(Applied::from);
    let mut new = old.clone();
    new.iter_mut().for_each(|bounds| bounds.compose(ir));
    require(new != old)?;
    new[0].set_map_of(*parallel, "lowerBoundsMap", ir);
    new[1].set_map_of(*parallel, "upperBoundsMap", ir);
    parallel.set_map_operands(ir, &[new[0].operands(), new[1].operands()].concat());
    Some(Folded::InPlace)
}

fn load<'c>(load: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    memref::skip_casts(load, ir).or_else(|| {
        let buffer = operand(load, ir, "memref");
        let reference = buffer.defined_by::<memref::GetGlobalOperation>(ir)?.attribute(ir, "name")?.cast()?;
        let global = SymbolTables::new().resolve(ir, load, reference)?.cast::<memref::GlobalOperation>(ir)?;
        let elements = global.initial_value(ir).filter(|_| global.constant(ir))?.cast::<DenseElementsAttribute>()?;
        let at = || linear_position(&Access::of(load, ir)?.indices.map.constant_results()?, shape_of(buffer, ir));
        elements.splat_value().or_else(|| elements.get(at()?)).map(Folded::from)
    })
}

fn resolve_basis<'c>(operation: Operation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let basis = BASIS.resolved_if(operation, ir, |size| size > 0);
    BASIS.update(operation, ir, &basis).map(|()| Folded::InPlace)
}

fn delinearize<'c>(split: DelinearizeIndexOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    resolve_basis(*split, ir).or_else(|| {
        let count = split.multi_index(ir).len();
        if count == 1 {
            return Some(split.linear_index(ir).into());
        }
        let (mut rest, mut parts) = (constant_integer(split.linear_index(ir), ir)?, Vec::new());
        for &size in split.static_basis(ir).iter().rev().take(count.checked_sub(1)?) {
            require(size > 0)?;
            parts.push(rest.rem_euclid(size));
            rest = rest.div_euclid(size);
        }
        parts.push(rest);
        Some(Folded::Each(parts.iter().rev().map(|&part| folded_index(ir, Mixed::Static(part))).collect()))
    })
}

fn linearize<'c>(join: LinearizeIndexOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    resolve_basis(*join, ir).or_else(|| {
        if let [only] = *join.multi_index(ir) {
            return Some(only.into());
        }
        require(join.dynamic_basis(ir).is_empty())?;
        let (mut sizes, mut stride, mut sum) = (join.static_basis(ir).iter().rev(), 1_i64, 0_i64);
        for &part in join.multi_index(ir).iter().rev() {
            sum = sum.wrapping_add(constant_integer(part, ir)?.wrapping_mul(stride));
            stride = stride.wrapping_mul(sizes.next().copied().unwrap_or(1));
        }
        Some(folded_index(ir, Mixed::Static(sum)))
    })
}
