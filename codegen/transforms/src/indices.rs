//! Arithmetic on sizes and offsets, as affine operations that are composed with their producers and folded.

use marlstone_affine::{Application, ApplyOperation, MaxOperation, MinOperation};
use marlstone_ir::{
    AffineExpr, AffineMap, AffineMapAttribute, AffineOperator, Arena, Operation, OperationDefinition, Type, Value,
};
use marlstone_lowering::Emitter;
use marlstone_scf::{ForOperation, ForallOperation};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_support::editing::{ListField, SIZES};
use marlstone_support::step_along;
use marlstone_tensor as tensor;

use crate::build::create;

/// How far a bound is followed through the operations that define a value.
const MAX_DEPTH: usize = 8;

pub(crate) fn d(position: usize) -> AffineExpr {
    AffineExpr::dimension(position)
}

pub(crate) fn s(position: usize) -> AffineExpr {
    AffineExpr::symbol(position)
}

/// The entry as a number, if a constant defines it.
pub(crate) fn resolved(entry: Mixed, ir: &Arena) -> Mixed {
    entry.constant(ir).map_or(entry, Static)
}

fn composed(ir: &Arena, results: &[AffineExpr], dimensions: &[Mixed], symbols: &[Mixed]) -> (AffineMap, Vec<Value>) {
    let bind = |entries: &[Mixed], variable: fn(usize) -> AffineExpr| {
        let mut values = Vec::new();
        let mut replacements = Vec::new();
        for &entry in entries {
            replacements.push(match entry {
                Static(number) => AffineExpr::constant(number),
                Dynamic(value) => {
                    values.push(value);
                    variable(values.len() - 1)
                }
            });
        }
        (replacements, values)
    };
    let (new_dimensions, dimension_values) = bind(dimensions, d);
    let (new_symbols, symbol_values) = bind(symbols, s);
    let results = results.iter().map(|result| result.replace_variables(&new_dimensions, &new_symbols));
    let map = AffineMap::new(dimension_values.len(), symbol_values.len(), results);
    Application::new(&map, &[dimension_values, symbol_values].concat()).composed_by_result(ir)
}

fn emit(e: &mut Emitter, definition: &'static OperationDefinition, map: AffineMap, operands: &[Value]) -> Mixed {
    if let [result] = map.results() {
        let position = result.as_dimension().or_else(|| Some(map.dimension_count() + result.as_symbol()?));
        if let Some(entry) = result.as_constant().map(Static).or(position.map(|at| Dynamic(operands[at]))) {
            return entry;
        }
    }
    create_application(e, definition, map, operands)
}

fn create_application(
    e: &mut Emitter,
    definition: &'static OperationDefinition,
    map: AffineMap,
    operands: &[Value],
) -> Mixed {
    let context = e.context();
    let map = AffineMapAttribute::new(context, map).into();
    Dynamic(create(e, definition, &[operands], &[Type::index(context)], &[("map", map)]).results(e)[0])
}

/// The value of an expression.
pub(crate) fn apply(e: &mut Emitter, expression: AffineExpr, dimensions: &[Mixed], symbols: &[Mixed]) -> Mixed {
    let (map, operands) = composed(e, &[expression], dimensions, symbols);
    emit(e, ApplyOperation::definition(), map, &operands)
}

/// The least of some expressions.
pub(crate) fn least_of(e: &mut Emitter, results: &[AffineExpr], dimensions: &[Mixed], symbols: &[Mixed]) -> Mixed {
    let (map, operands) = composed(e, results, dimensions, symbols);
    match map.constant_results().and_then(|numbers| numbers.into_iter().min()) {
        Some(number) => Static(number),
        None => emit(e, MinOperation::definition(), map, &operands),
    }
}

pub(crate) fn min(e: &mut Emitter, lhs: Mixed, rhs: Mixed) -> Mixed {
    least_of(e, &[d(0), d(1)], &[lhs, rhs], &[])
}

pub(crate) fn max(e: &mut Emitter, lhs: Mixed, rhs: Mixed) -> Mixed {
    let (map, operands) = composed(e, &[d(0), d(1)], &[lhs, rhs], &[]);
    match map.constant_results().and_then(|numbers| numbers.into_iter().max()) {
        Some(number) => Static(number),
        None => emit(e, MaxOperation::definition(), map, &operands),
    }
}

pub(crate) fn add(e: &mut Emitter, lhs: Mixed, rhs: Mixed) -> Mixed {
    apply(e, d(0) + d(1), &[lhs, rhs], &[])
}

pub(crate) fn subtract(e: &mut Emitter, lhs: Mixed, rhs: Mixed) -> Mixed {
    apply(e, d(0) - d(1), &[lhs, rhs], &[])
}

/// The size that the producer of a shaped value was given for a dimension, if it has one to hand.
fn given_size(shaped: Value, axis: usize, ir: &Arena) -> Option<Mixed> {
    let producer = shaped.defining_operation(ir)?;
    let shape = shaped.ty(ir).shape()?;
    let dynamic_position = shape.get(..axis)?.iter().filter(|&&size| size == marlstone_ir::DYNAMIC).count();
    match producer.name(ir) {
        "tensor.extract_slice" | "memref.subview" => {
            let dropped = marlstone_support::dropped_dimensions(producer, ir)?;
            SIZES
                .get(producer, ir)
                .into_iter()
                .zip(dropped)
                .filter(|(_, is_dropped)| !is_dropped)
                .map(|it| it.0)
                .nth(axis)
        }
        "tensor.generate" | "memref.alloc" | "memref.alloca" => {
            producer.operands(ir).get(dynamic_position).copied().map(Dynamic)
        }
        _ => None,
    }
}

/// Whether a dimension is known to have a size.
pub(crate) fn has_size(shaped: Value, axis: usize, size: Mixed, ir: &Arena) -> bool {
    let (size, shape) = (resolved(size, ir), marlstone_support::shape_of(shaped, ir));
    if shape[axis] != marlstone_ir::DYNAMIC {
        return size == Static(shape[axis]);
    }
    if shaped.defined_by::<tensor::EmptyOperation>(ir).is_some() {
        let position = shape[..axis].iter().filter(|&&it| it == marlstone_ir::DYNAMIC).count();
        return shaped
            .defining_operation(ir)
            .is_some_and(|it| resolved(Dynamic(it.operands(ir)[position]), ir) == size);
    }
    let measures = |dim: tensor::DimOperation| {
        dim.operands(ir)[0] == shaped && dim.operands(ir)[1].constant_i64(ir) == Some(axis as i64)
    };
    given_size(shaped, axis, ir).is_some_and(|given| resolved(given, ir) == size)
        || matches!(size, Dynamic(value) if value.defined_by(ir).is_some_and(measures))
}

/// The size of a dimension, with no new operation where the type or the producer gives it.
pub(crate) fn size(e: &mut Emitter, shaped: Value, axis: usize) -> Mixed {
    let is_dynamic = shaped.ty(e).shape().and_then(|shape| shape.get(axis)) == Some(&marlstone_ir::DYNAMIC);
    match given_size(shaped, axis, e).filter(|_| is_dynamic) {
        Some(size) => size,
        None => e.size(shaped, axis),
    }
}

pub(crate) fn sizes(e: &mut Emitter, shaped: Value) -> Vec<Mixed> {
    (0..marlstone_support::indexed_shape(shaped.ty(e)).len()).map(|axis| size(e, shaped, axis)).collect()
}

/// The lower bound, upper bound and step of the loop whose counter this is.
pub(crate) fn counter_range(value: Value, ir: &Arena) -> Option<[Mixed; 3]> {
    let owner = value.parent_block(ir)?.parent_operation(ir).filter(|_| value.defining_operation(ir).is_none())?;
    if owner.is::<ForOperation>(ir) && value.index(ir) == 0 {
        return Some([0, 1, 2].map(|position| resolved(Dynamic(owner.operands(ir)[position]), ir)));
    }
    owner.cast::<ForallOperation>(ir)?;
    let [lower, upper, step] = FORALL_BOUNDS.map(|list| list.get(owner, ir).get(value.index(ir)).copied());
    Some([lower?, upper?, step?])
}

pub(crate) const FORALL_BOUNDS: [ListField; 3] = [
    ListField("dynamic_lower_bound", "staticLowerBound"),
    ListField("dynamic_upper_bound", "staticUpperBound"),
    ListField("dynamic_step", "staticStep"),
];

/// The map of an `affine.apply`, `affine.min` or `affine.max`.
pub(crate) fn map_of(operation: Operation, ir: &Arena) -> Option<AffineMap> {
    Some(operation.attribute(ir, "map")?.cast::<AffineMapAttribute>()?.map().clone())
}

/// Whether an index is known to be a multiple of a positive number.
pub(crate) fn is_multiple(entry: Mixed, factor: i64, ir: &Arena) -> bool {
    match resolved(entry, ir) {
        Static(number) => number % factor == 0,
        Dynamic(value) => match (counter_range(value, ir), value.defined_by::<ApplyOperation>(ir)) {
            (Some([lower, _, step]), _) => is_multiple(lower, factor, ir) && is_multiple(step, factor, ir),
            (_, Some(apply)) => apply.map(ir).map().results()[0].is_multiple_of(factor),
            _ => factor == 1,
        },
    }
}

/// A number that an index never exceeds.
pub(crate) fn upper_bound(entry: Mixed, ir: &Arena) -> Option<i64> {
    bound(entry, true, MAX_DEPTH, ir)
}

/// A number that an index is never below.
pub(crate) fn lower_bound(entry: Mixed, ir: &Arena) -> Option<i64> {
    bound(entry, false, MAX_DEPTH, ir)
}

/// A number that the size of a dimension never exceeds.
pub(crate) fn size_bound(mut shaped: Value, axis: usize, ir: &Arena) -> Option<i64> {
    loop {
        let size = *shaped.ty(ir).shape()?.get(axis)?;
        if size != marlstone_ir::DYNAMIC {
            return Some(size);
        }
        if let Some(empty) = shaped.defined_by::<tensor::EmptyOperation>(ir) {
            let position = shaped.ty(ir).shape()?[..axis].iter().filter(|&&it| it == size).count();
            return upper_bound(Dynamic(empty.operands(ir)[position]), ir);
        }
        match marlstone_support::DestinationStyle::tied_operand(shaped, ir) {
            Some(tied) => shaped = tied.operation.operands(ir)[tied.index],
            None => return upper_bound(given_size(shaped, axis, ir)?, ir),
        }
    }
}

fn bound(entry: Mixed, is_upper: bool, depth: usize, ir: &Arena) -> Option<i64> {
    let value = match resolved(entry, ir) {
        Static(number) => return Some(number),
        Dynamic(value) => value,
    };
    let depth = depth.checked_sub(1)?;
    if let Some([lower, upper, _]) = counter_range(value, ir) {
        return if is_upper { bound(upper, true, depth, ir)?.checked_sub(1) } else { bound(lower, false, depth, ir) };
    }
    let producer = value.defining_operation(ir)?;
    if matches!(producer.name(ir), "tensor.dim" | "memref.dim") {
        let operands = producer.operands(ir);
        let given = given_size(operands[0], usize::try_from(operands[1].constant_i64(ir)?).ok()?, ir);
        return if is_upper { bound(given?, true, depth, ir) } else { Some(0) };
    }
    let is_min = producer.is::<MinOperation>(ir);
    if !(is_min || producer.is::<MaxOperation>(ir) || producer.is::<ApplyOperation>(ir)) {
        return None;
    }
    let map = map_of(producer, ir)?;
    let flat: Vec<AffineExpr> = (0..map.symbol_count()).map(|at| d(map.dimension_count() + at)).collect();
    let dimensions: Vec<AffineExpr> = (0..map.dimension_count()).map(d).collect();
    let operands = producer.operands(ir);
    let bounds = map
        .results()
        .iter()
        .map(|result| expression_bound(&result.replace_variables(&dimensions, &flat), operands, is_upper, depth, ir));
    // One bounded result bounds a minimum from above, but all must be bounded to bound it from below.
    let known: Vec<i64> =
        if is_min == is_upper { bounds.flatten().collect() } else { bounds.collect::<Option<_>>()? };
    if is_min { known.into_iter().min() } else { known.into_iter().max() }
}

fn expression_bound(
    expression: &AffineExpr,
    operands: &[Value],
    is_upper: bool,
    depth: usize,
    ir: &Arena,
) -> Option<i64> {
    for operator in [AffineOperator::FloorDivide, AffineOperator::CeilDivide] {
        if let Some((dividend, divisor @ 1..)) = expression.with_constant(operator) {
            return operator.evaluate(expression_bound(dividend, operands, is_upper, depth, ir)?, divisor);
        }
    }
    let mut extremes = Vec::new();
    for (position, &operand) in operands.iter().enumerate() {
        extremes.push(match step_along(expression, position)? {
            0 => 0,
            step => bound(Dynamic(operand), is_upper == (step > 0), depth, ir)?,
        });
    }
    expression.evaluate(&extremes, &[])
}

/// `lhs - rhs`, where the affine operations that define them show it to be a constant.
pub(crate) fn difference(lhs: Value, rhs: Value, ir: &Arena) -> Option<i64> {
    let (map, _) = composed(ir, &[d(0) - d(1)], &[resolved(Dynamic(lhs), ir), resolved(Dynamic(rhs), ir)], &[]);
    map.single_constant()
}

/// An `affine.apply` of one dimension, even where it would fold.
pub(crate) fn apply_unfolded(e: &mut Emitter, expression: AffineExpr, operand: Mixed) -> Mixed {
    let (map, operands) = composed(e, &[expression], &[operand], &[]);
    create_application(e, ApplyOperation::definition(), map, &operands)
}
