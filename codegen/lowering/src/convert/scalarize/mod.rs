//! Operations on vectors as operations on their lanes, for a machine whose threads compute with scalars.
//!
//! Each operation is rewritten by itself: `vector.to_elements` takes its operands apart, and `vector.from_elements` puts its
//! results together. Where the two meet, both go. What is left of vectors are loads and stores of short rows.

mod arithmetic;
mod memory;

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_cf::CfDialectOperation as Cf;
use marlstone_ir::{
    Arena, Block, Create, DYNAMIC, DenseElementsAttribute, InsertionPoint, Operation, Traits, Type, Value, VectorType,
};
use marlstone_scf::ScfDialectOperation as Scf;
use marlstone_support::Mixed;
use marlstone_vector::{FromElementsOperation, MaskOperation, ToElementsOperation, VectorDialectOperation as Vector};

use crate::{
    Emitter,
    build::collect,
    lanes::{indices, integers, rearranged, shape_of},
};

/// An operation on a longer vector is left as it is.
const MOST_LANES: i64 = 4096;

/// The lanes of a vector, or a scalar alone.
type Lanes = Vec<Value>;

/// `vector-scalarize`
pub(crate) fn scalarize(root: Operation, ir: &mut Arena) {
    if root.walk(ir).any(|it| has_short_vectors(it, ir)) {
        for block in root.walk(ir).flat_map(|it| it.regions(ir)).flat_map(|it| it.blocks(ir)).collect::<Vec<_>>() {
            if !block.is_entry(ir) || block.parent_operation(ir).is_some_and(|owner| only_forwards(owner, ir)) {
                flatten_arguments(block, ir);
            }
        }
        scalarize_where(root, ir, |operation, ir| !operation.is::<FromElementsOperation>(ir));
    }
}

fn has_short_vectors(operation: Operation, ir: &Arena) -> bool {
    let mut types =
        operation.operand_types(ir).chain(operation.result_types(ir)).filter(|ty| ty.is_vector()).peekable();
    types.peek().is_some() && types.all(|ty| lane_count(ty).is_some())
}

/// Rewrites only the chosen operations.
pub(crate) fn scalarize_where(root: Operation, ir: &mut Arena, is_chosen: impl Fn(Operation, &Arena) -> bool) {
    let is_masked = |it: Operation| it.parent_operation(ir).is_some_and(|parent| parent.is::<MaskOperation>(ir));
    let is_wanted = |&it: &Operation| is_chosen(it, ir) && has_short_vectors(it, ir) && !is_masked(it);
    let operations = collect(root, ir, |it| Some(it).filter(is_wanted));
    if operations.is_empty() {
        return;
    }
    for operation in operations {
        let e = &mut Emitter::before(ir, operation);
        if let Some(results) = lower(e, operation) {
            let joined: Vec<Value> = (0..)
                .zip(results)
                .map(|(it, lanes): (usize, _)| join(e, &lanes, operation.results(e)[it].ty(e)))
                .collect();
            operation.replace_with(ir, &joined);
        }
    }

    for split in collect(root, ir, |it| it.cast::<ToElementsOperation>(ir)) {
        if let Some(joined) = split.source(ir).defined_by::<FromElementsOperation>(ir) {
            let lanes = joined.operands(ir).to_vec();
            split.replace_with(ir, &lanes);
        }
    }
    for joined in collect(root, ir, |it| it.cast::<FromElementsOperation>(ir).filter(|_| !it.is_used(ir))) {
        joined.erase(ir);
    }
}

fn lane_count(ty: Type) -> Option<usize> {
    let shape = ty.cast::<VectorType>().filter(|vector| !vector.is_scalable())?.shape();
    let count = shape.iter().try_fold(1_i64, |count, &size| count.checked_mul(size))?;
    (count <= MOST_LANES).then_some(count as usize)
}

fn lane_types(ty: Type<'_>) -> Vec<Type<'_>> {
    lane_count(ty).map_or(vec![ty], |count| vec![ty.element_type_or_self(); count])
}

fn split(e: &mut Emitter, value: Value) -> Lanes {
    let ty = value.ty(e);
    match value.defined_by::<FromElementsOperation>(e) {
        Some(joined) => joined.operands(e).to_vec(),
        None if lane_count(ty).is_none() => vec![value],
        None => e.plain(ToElementsOperation::definition(), &[value], &lane_types(ty)).results(e).to_vec(),
    }
}

fn join<'c>(e: &mut Emitter<'_, 'c>, lanes: &[Value], ty: Type<'c>) -> Value {
    if lane_count(ty).is_some() { e.yielding::<FromElementsOperation>(lanes, ty) } else { lanes[0] }
}

/// Whether it is control flow that hands on whatever values it has.
fn only_forwards(operation: Operation, ir: &Arena) -> bool {
    use Scf::{Condition, ExecuteRegion, For, If, IndexSwitch, While, Yield};
    matches!(
        Scf::of(operation, ir),
        Some(For(_) | If(_) | While(_) | IndexSwitch(_) | ExecuteRegion(_) | Yield(_) | Condition(_))
    ) || matches!(Cf::of(operation, ir), Some(Cf::Branch(_) | Cf::CondBranch(_)))
}

fn flatten_arguments(block: Block, ir: &mut Arena) {
    let Some(owner) = block.parent_operation(ir) else { return };
    let location = owner.location(ir);
    for (position, argument) in block.arguments(ir).to_vec().into_iter().enumerate().rev() {
        let ty = argument.ty(ir);
        if lane_count(ty).is_some() {
            let insert = |(lane, element)| block.insert_argument(ir, position + 1 + lane, element, location);
            let lanes: Lanes = lane_types(ty).into_iter().enumerate().map(insert).collect();
            let joined = join(&mut Emitter::new(ir, InsertionPoint::Start(block), location), &lanes, ty);
            argument.replace_all_uses_with(ir, joined);
            block.erase_argument(ir, position);
        }
    }
}

/// The lanes of each result, or `None` if the operation stays.
fn lower(e: &mut Emitter, operation: Operation) -> Option<Vec<Lanes>> {
    if only_forwards(operation, e) {
        return Some(forward(e, operation));
    }
    if operation.has(e, Traits::ConstantLike) {
        let ty = operation.results(e)[0].ty(e);
        let elements = operation.constant_value(e)?.cast::<DenseElementsAttribute>();
        let lane = |lane| match elements {
            Some(elements) => Some(e.constant(elements.get(lane)?)),
            None => Some(e.zero(ty.element_type_or_self())),
        };
        return Some(vec![(0..lane_count(ty)?).map(lane).collect::<Option<_>>()?]);
    }
    match Vector::of(operation, e) {
        Some(Vector::Mask(mask)) => masked(e, mask),
        Some(vector) => lower_vector(e, vector, None),
        None => operation.has(e, Traits::Elementwise).then(|| lane_by_lane(e, operation)),
    }
}

fn operand_lanes(e: &mut Emitter, operation: Operation) -> Vec<Lanes> {
    operation.operands(e).to_vec().into_iter().map(|operand| split(e, operand)).collect()
}

fn forward(e: &mut Emitter, operation: Operation) -> Vec<Lanes> {
    let field_count = operation.definition(e).operands.len();
    let flatten = |field| operation.operand_field(e, field).to_vec().into_iter().flat_map(|it| split(e, it)).collect();
    let fields: Vec<Lanes> = (0..field_count).map(flatten).collect();
    let types: Vec<Vec<Type>> = operation.result_types(e).map(lane_types).collect();
    let flat = e.rebuild(operation, |state| {
        fields.iter().enumerate().for_each(|(field, operands)| state.set_operand_field(field, operands));
        state.set_result_types(&types.concat());
    });
    let mut results = flat.results(e).iter().copied();
    types.iter().map(|lanes| results.by_ref().take(lanes.len()).collect()).collect()
}

fn lane_by_lane(e: &mut Emitter, operation: Operation) -> Vec<Lanes> {
    let operands = operand_lanes(e, operation);
    let types: Vec<Type> = operation.result_types(e).map(Type::element_type_or_self).collect();
    let mut results = vec![Lanes::new(); types.len()];
    for lane in 0..operands.iter().map(Vec::len).max().unwrap_or(0) {
        let mut state = operation.to_state(e);
        state.operands_mut().iter_mut().zip(&operands).for_each(|(operand, all)| *operand = all[lane % all.len()]);
        state.set_result_types(&types);
        let scalar = e.create(&state);
        results.iter_mut().zip(scalar.results(e)).for_each(|(lanes, &result)| lanes.push(result));
    }
    results
}

fn masked(e: &mut Emitter, operation: MaskOperation) -> Option<Vec<Lanes>> {
    let mask = split(e, operation.mask(e));
    let inner = operation.regions(e)[0].operations(e).next()?;
    let results = match Vector::of(inner, e)? {
        Vector::Yield(_) => operand_lanes(e, inner),
        inner => lower_vector(e, inner, Some(&mask))?,
    };
    let Some(others) = operation.passthru(e).map(|it| split(e, it)) else { return Some(results) };
    Some(vec![(0..mask.len()).map(|lane| e.select(mask[lane], results[0][lane], others[lane])).collect()])
}

fn lower_vector(e: &mut Emitter, operation: Vector, mask: Option<&[Value]>) -> Option<Vec<Lanes>> {
    use Vector::*;
    let generic = Operation::from(operation);
    if matches!(operation, Print(_)) || generic.operand_types(e).any(Type::is_tensor) {
        return None;
    }
    if generic.operand_types(e).any(Type::is_memref) {
        return memory::lower(e, operation, mask);
    }
    let operands = operand_lanes(e, generic);
    let shape = shape_of(*generic.results(e).first()?, e);
    let lanes = match operation {
        Step(_) => (0..shape[0]).map(|lane| e.index(lane)).collect(),
        CreateMask(_) => prefix_mask(e, shape, &operands.concat()),
        ConstantMask(_) => {
            let bounds: Lanes = integers(generic, e, "mask_dim_sizes").into_iter().map(|it| e.index(it)).collect();
            prefix_mask(e, shape, &bounds)
        }
        Extract(_) => {
            let (place, length) = place_of(e, generic, &operands[1..], shape_of(generic.operands(e)[0], e));
            let mut part = operands[0][..length].to_vec();
            (1..)
                .zip(operands[0].chunks(length).skip(1))
                .for_each(|(number, it)| blend(e, place, number, it, &mut part));
            part
        }
        Insert(_) => {
            let (place, length) = place_of(e, generic, &operands[2..], shape);
            let mut whole = operands[1].clone();
            (0..).zip(whole.chunks_mut(length)).for_each(|(number, part)| blend(e, place, number, &operands[0], part));
            whole
        }
        _ => return rearranged(operation, &operands, e).or_else(|| arithmetic::lower(e, operation, &operands, mask)),
    };
    Some(vec![lanes])
}

/// The conjunction of the conditions that there are.
fn all_of(e: &mut Emitter, conditions: Vec<Value>) -> Option<Value> {
    conditions.into_iter().reduce(|one, other| e.apply::<arith::AndIOperation>(&[one, other]))
}

/// True where each index is below its bound. A vector of rank 0 has one bound, as if it had one element.
fn prefix_mask(e: &mut Emitter, shape: &[i64], bounds: &[Value]) -> Lanes {
    let is_set = |place: Vec<i64>| {
        let is_below = |(index, &bound)| {
            let index = e.index(index);
            e.compare(IntegerPredicate::SignedLess, index, bound)
        };
        let tests = place.into_iter().zip(bounds).map(is_below).collect();
        all_of(e, tests).expect("a mask has a bound")
    };
    indices(if shape.is_empty() { &[1] } else { shape }).map(is_set).collect()
}

/// Which of a vector's equal parts a position names, and how many lanes a part has.
fn place_of(e: &mut Emitter, operation: Operation, dynamic: &[Lanes], shape: &[i64]) -> (Mixed, usize) {
    let position = integers(operation, e, "static_position");
    let mut dynamic = dynamic.iter().map(|index| Mixed::Dynamic(index[0]));
    let mut place = Mixed::Static(0);
    for (&index, &size) in position.iter().zip(shape) {
        let index = if index == DYNAMIC { dynamic.next() } else { None }.unwrap_or(Mixed::Static(index));
        place = e.multiply(place, Mixed::Static(size));
        place = e.add(place, index);
    }
    (place, shape[position.len()..].iter().product::<i64>() as usize)
}

/// Overwrites `lanes` if `place` is `number`. A place out of range gives poison, for which the old lanes do.
fn blend(e: &mut Emitter, place: Mixed, number: i64, replacement: &[Value], lanes: &mut [Value]) {
    match place {
        Mixed::Static(place) if place == number => lanes.copy_from_slice(replacement),
        Mixed::Static(_) => {}
        Mixed::Dynamic(place) => {
            let number = e.index(number);
            let is_here = e.compare(IntegerPredicate::Equal, place, number);
            lanes.iter_mut().zip(replacement).for_each(|(lane, &new)| *lane = e.select(is_here, new, *lane));
        }
    }
}
