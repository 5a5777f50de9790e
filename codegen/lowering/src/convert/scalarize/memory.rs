//! Loads and stores of vectors, as those of their elements.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{
    Operation, Type, Value,
    definition::AttributeKind,
    kinds::{ArrayOf, Bool},
};
use marlstone_support::Mixed;
use marlstone_vector::VectorDialectOperation as Vector;

use super::{Lanes, all_of, split};
use crate::{
    Emitter,
    lanes::{indices, mask_position, shape_of, transfer_axes},
};

/// A row of so many lanes can be loaded or stored as it is.
const MOST_KEPT_LANES: i64 = 16;

/// Where a lane lies, and whether it is to be moved.
struct Access {
    place: Vec<Value>,
    condition: Option<Value>,
}

pub(super) fn lower(e: &mut Emitter, operation: Vector, outer_mask: Option<&[Value]>) -> Option<Vec<Lanes>> {
    use Vector::*;
    let generic = Operation::from(operation);
    let field = (0..2).find(|&it| generic.operand_field(e, it).first().is_some_and(|it| it.ty(e).is_memref()))?;
    let memref = generic.operand_field(e, field)[0];
    let start = generic.operand_field(e, field + 1).to_vec();
    let loaded = generic.results(e).first().copied();
    let vector = loaded.or_else(|| generic.values_of(e, "value_to_store").first().copied())?;
    let (shape, element) = (shape_of(vector, e), e.element_of(vector));
    let is_short_row = matches!(*shape, [..=MOST_KEPT_LANES]) && !element.is_bool() && !start.is_empty();
    if e.element_of(memref) != element || is_short_row && matches!(operation, Load(_) | Store(_)) {
        return None;
    }
    let optional = |e: &mut Emitter, name: &str| {
        let has_field = generic.definition(e).operands.iter().any(|field| field.name == name);
        has_field.then(|| generic.values_of(e, name).first().copied()).flatten().map(|value| split(e, value))
    };
    let mask = optional(e, "mask");
    let mask = mask.as_deref().or(outer_mask);

    let accesses = match operation {
        TransferRead(_) | TransferWrite(_) => transfer(e, generic, memref, &start, shape, mask),
        Gather(_) | Scatter(_) => {
            let offsets = split(e, generic.operand_field(e, field + 2)[0]);
            let place = |(lane, offset): (usize, Value)| {
                let is_enabled = all_of(e, mask.into_iter().chain(outer_mask).map(|mask| mask[lane]).collect());
                let offset = as_index(e, offset, true);
                Access { place: moved(e, &start, &[Mixed::Dynamic(offset)]), condition: is_enabled }
            };
            offsets.into_iter().enumerate().map(place).collect()
        }
        ExpandLoad(_) | CompressStore(_) => packed(e, &start, shape, mask?),
        _ => {
            let place = |(lane, index): (usize, Vec<i64>)| {
                let steps: Vec<Mixed> = index.into_iter().map(Mixed::Static).collect();
                Access { place: moved(e, &start, &steps), condition: mask.map(|mask| mask[lane]) }
            };
            indices(shape).enumerate().map(place).collect()
        }
    };

    if loaded.is_none() {
        for (Access { place, condition }, lane) in accesses.into_iter().zip(split(e, vector)) {
            match condition {
                Some(condition) => e.when(condition, |e| _ = e.store(lane, memref, &place)),
                None => _ = e.store(lane, memref, &place),
            }
        }
        return Some(Vec::new());
    }
    let others = optional(e, "pass_thru").or_else(|| optional(e, "padding")).unwrap_or_default();
    let load = |(lane, Access { place, condition }): (usize, Access)| match condition {
        Some(condition) => {
            let other = others[lane % others.len()];
            e.choose(condition, &[element], |e, holds| vec![if holds { e.load(memref, &place) } else { other }])[0]
        }
        None => e.load(memref, &place),
    };
    Some(vec![accesses.into_iter().enumerate().map(load).collect()])
}

fn as_index(e: &mut Emitter, number: Value, is_signed: bool) -> Value {
    let index = Type::index(e.context());
    match number.ty(e) {
        ty if ty == index => number,
        _ if is_signed => e.yielding::<arith::IndexCastOperation>(&[number], index),
        _ => e.yielding::<arith::IndexCastUIOperation>(&[number], index),
    }
}

/// A place that is some steps further along its last dimensions.
fn moved(e: &mut Emitter, start: &[Value], steps: &[Mixed]) -> Vec<Value> {
    let mut place = start.to_vec();
    for (index, &step) in place.iter_mut().rev().zip(steps.iter().rev()) {
        let sum = e.add(Mixed::Dynamic(*index), step);
        *index = e.value(sum);
    }
    place
}

fn transfer(
    e: &mut Emitter,
    operation: Operation,
    memref: Value,
    start: &[Value],
    shape: &[i64],
    mask: Option<&[Value]>,
) -> Vec<Access> {
    let axes = transfer_axes(operation, e);
    let in_bounds = operation.attribute(e, "in_bounds").and_then(ArrayOf::<Bool>::decode).unwrap_or_default();
    let access = |index: Vec<i64>| {
        let mut place = start.to_vec();
        let mut conditions = Vec::from_iter(mask.map(|mask| mask[mask_position(&axes, shape, &index)]));
        for (axis, &step) in index.iter().enumerate() {
            let Some(along) = axes[axis] else { continue };
            place[along] = moved(e, &place[along..=along], &[Mixed::Static(step)])[0];
            if in_bounds.get(axis) != Some(&true) {
                let size = e.size(memref, along);
                let size = e.value(size);
                conditions.push(e.compare(IntegerPredicate::UnsignedLess, place[along], size));
            }
        }
        Access { place, condition: all_of(e, conditions) }
    };
    indices(shape).map(access).collect()
}

/// The lanes that are set lie next to each other in each row.
fn packed(e: &mut Emitter, start: &[Value], shape: &[i64], mask: &[Value]) -> Vec<Access> {
    let mut taken = Mixed::Static(0);
    let access = |(index, &is_set): (Vec<i64>, &Value)| {
        let mut steps: Vec<Mixed> = index.into_iter().map(Mixed::Static).collect();
        if steps.pop() == Some(Mixed::Static(0)) {
            taken = Mixed::Static(0);
        }
        steps.push(taken);
        let count = as_index(e, is_set, false);
        taken = e.add(taken, Mixed::Dynamic(count));
        Access { place: moved(e, start, &steps), condition: Some(is_set) }
    };
    indices(shape).zip(mask).map(access).collect()
}
