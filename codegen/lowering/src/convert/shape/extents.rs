//! Extent tensors, which list the sizes of a shape.
//!
//! A list of known length is built by `tensor.from_elements`, and read by looking through that, so that later passes see
//! which sizes are equal. Any other is built and read in loops.

use marlstone_arith::{self as arith, IntegerPredicate};
use marlstone_ir::{Arena, DYNAMIC, RankedTensorType, Type, Value};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tensor as tensor;

use crate::Emitter;

/// A type may claim any length. Past this one, loops are emitted.
const MAX_UNROLLED_RANK: i64 = 64;

pub(super) fn resolved(ir: &Arena, index: Value) -> Mixed {
    Dynamic(index).constant(ir).map_or(Dynamic(index), Static)
}

pub(super) fn compare(e: &mut Emitter, predicate: IntegerPredicate, lhs: Mixed, rhs: Mixed) -> Value {
    let [lhs, rhs] = [lhs, rhs].map(|size| e.value(size));
    e.compare(predicate, lhs, rhs)
}

fn without_casts(ir: &Arena, mut shape: Value) -> Value {
    while let Some(cast) = shape.defining_operation(ir).and_then(|it| it.cast::<tensor::CastOperation>(ir)) {
        if cast.source(ir).ty(ir).shape().is_none() {
            break;
        }
        shape = cast.source(ir);
    }
    shape
}

/// Gives a result the type that its operation declared. Two lengths that differ are an error when the program runs.
pub(super) fn cast<'c>(e: &mut Emitter<'_, 'c>, mut value: Value, ty: Type<'c>) -> Value {
    if value.ty(e) != ty && value.ty(e).has_static_shape() && ty.has_static_shape() {
        let any_length = RankedTensorType::new(&[DYNAMIC], Type::index(e.context()), None);
        value = e.cast_to(value, any_length.into());
    }
    e.cast_to(value, ty)
}

pub(super) fn rank(e: &mut Emitter, shape: Value) -> Mixed {
    e.size(without_casts(e, shape), 0)
}

pub(super) fn extent(e: &mut Emitter, shape: Value, axis: Mixed) -> Mixed {
    let shape = without_casts(e, shape);
    let listed = shape.defining_operation(e).and_then(|it| it.cast::<tensor::FromElementsOperation>(e));
    let known = match (listed, axis) {
        (Some(listed), Static(axis)) => listed.elements(e).get(axis as usize).copied(),
        _ => None,
    };
    let size = known.unwrap_or_else(|| {
        let axis = e.value(axis);
        e.load(shape, &[axis])
    });
    if size.ty(e).is_index() { resolved(e, size) } else { Dynamic(crate::convert::stablehlo::to_index(e, size)) }
}

pub(super) fn list(e: &mut Emitter, sizes: &[Mixed]) -> Value {
    let ty = RankedTensorType::new(&[sizes.len() as i64], Type::index(e.context()), None);
    let sizes = e.values(sizes);
    e.yielding::<tensor::FromElementsOperation>(&sizes, ty)
}

/// Carries values through a step for each axis.
pub(super) fn fold_axes(
    e: &mut Emitter,
    rank: Mixed,
    initial: &[Value],
    mut step: impl FnMut(&mut Emitter, Mixed, &[Value]) -> Vec<Value>,
) -> Vec<Value> {
    match rank {
        Static(rank @ ..=MAX_UNROLLED_RANK) => {
            (0..rank).fold(initial.to_vec(), |carried, axis| step(e, Static(axis), &carried))
        }
        _ => e.for_loop([Static(0), rank, Static(1)], initial, |e, axis, carried| step(e, Dynamic(axis), carried)),
    }
}

/// The shape that has a given size at each axis.
pub(super) fn tabulate(e: &mut Emitter, rank: Mixed, mut size_at: impl FnMut(&mut Emitter, Mixed) -> Mixed) -> Value {
    if let Static(rank @ ..=MAX_UNROLLED_RANK) = rank {
        let sizes: Vec<Mixed> = (0..rank).map(|axis| size_at(e, Static(axis))).collect();
        return list(e, &sizes);
    }
    let empty = e.empty(&[rank], Type::index(e.context()));
    fold_axes(e, rank, &[empty], |e, axis, shape| {
        let size = size_at(e, axis);
        let [size, axis] = [size, axis].map(|number| e.value(number));
        vec![e.insert_element(size, shape[0], &[axis])]
    })[0]
}

/// The size of a tensor, memref or vector.
pub(super) fn dimension(e: &mut Emitter, shaped: Value, axis: Mixed) -> Mixed {
    let ty = shaped.ty(e);
    match (axis, ty.shape()) {
        (Static(axis), Some(shape)) if (axis as usize) < shape.len() => e.size(shaped, axis as usize),
        (_, Some(_)) => {
            let shape = shape_of(e, shaped);
            extent(e, shape, axis)
        }
        (_, None) => {
            let operands = [shaped, e.value(axis)];
            Dynamic(if ty.is_tensor() {
                e.apply::<tensor::DimOperation>(&operands)
            } else {
                e.apply::<marlstone_memref::DimOperation>(&operands)
            })
        }
    }
}

pub(super) fn shape_of(e: &mut Emitter, shaped: Value) -> Value {
    let ty = shaped.ty(e);
    if ty.shape().is_some() {
        let sizes = e.sizes(shaped);
        return list(e, &sizes);
    }
    let index = Type::index(e.context());
    let rank = if ty.is_tensor() {
        e.yielding::<tensor::RankOperation>(&[shaped], index)
    } else {
        e.yielding::<marlstone_memref::RankOperation>(&[shaped], index)
    };
    tabulate(e, Dynamic(rank), |e, axis| dimension(e, shaped, axis))
}

/// The size at an axis of `shape`, or `otherwise` for a negative axis.
fn extent_or(e: &mut Emitter, shape: Value, axis: Mixed, otherwise: impl Fn(&mut Emitter) -> Mixed) -> Mixed {
    match axis {
        Static(..0) => otherwise(e),
        Static(_) => extent(e, shape, axis),
        Dynamic(_) => {
            let is_negative = compare(e, IntegerPredicate::SignedLess, axis, Static(0));
            let sizes = e.choose(is_negative, &[Type::index(e.context())], |e, is_negative| {
                let size = if is_negative { otherwise(e) } else { extent(e, shape, axis) };
                vec![e.value(size)]
            });
            Dynamic(sizes[0])
        }
    }
}

pub(super) fn concatenate(e: &mut Emitter, head: Value, tail: Value) -> Value {
    let [head_rank, tail_rank] = [head, tail].map(|shape| rank(e, shape));
    let length = e.add(head_rank, tail_rank);
    tabulate(e, length, |e, axis| {
        let in_tail = e.subtract(axis, head_rank);
        extent_or(e, tail, in_tail, |e| extent(e, head, axis))
    })
}

fn greatest_rank(e: &mut Emitter, shapes: &[Value]) -> Mixed {
    shapes.iter().fold(Static(0), |greatest, &shape| {
        let rank = rank(e, shape);
        e.greatest(greatest, rank)
    })
}

/// The size of each shape at one axis, after ones are put before it to make `length` sizes.
fn aligned_extents(e: &mut Emitter, shapes: &[Value], length: Mixed, axis: Mixed) -> Vec<Mixed> {
    let mut sizes = Vec::new();
    for &shape in shapes {
        let rank = rank(e, shape);
        let padding = e.subtract(length, rank);
        let own_axis = e.subtract(axis, padding);
        sizes.push(extent_or(e, shape, own_axis, |_| Static(1)));
    }
    sizes
}

fn joint_extent(e: &mut Emitter, sizes: &[Mixed]) -> Mixed {
    sizes.iter().fold(Static(1), |joint, &size| crate::convert::stablehlo::joint_size(e, joint, size))
}

pub(super) fn broadcast(e: &mut Emitter, shapes: &[Value]) -> Value {
    let length = greatest_rank(e, shapes);
    tabulate(e, length, |e, axis| {
        let sizes = aligned_extents(e, shapes, length, axis);
        joint_extent(e, &sizes)
    })
}

fn both(e: &mut Emitter, one: Value, other: Value) -> Value {
    e.apply::<arith::AndIOperation>(&[one, other])
}

pub(super) fn are_broadcastable(e: &mut Emitter, shapes: &[Value]) -> Value {
    let length = greatest_rank(e, shapes);
    let holds = e.truth(true);
    fold_axes(e, length, &[holds], |e, axis, so_far| {
        let sizes = aligned_extents(e, shapes, length, axis);
        let joint = joint_extent(e, &sizes);
        let mut holds = so_far[0];
        for size in sizes {
            let choices = [Static(1), joint].map(|allowed| compare(e, IntegerPredicate::Equal, size, allowed));
            let fits = e.apply::<arith::OrIOperation>(&choices);
            holds = both(e, holds, fits);
        }
        vec![holds]
    })[0]
}

pub(super) fn are_equal(e: &mut Emitter, shapes: &[Value]) -> Value {
    let length = greatest_rank(e, shapes);
    let mut holds = e.truth(true);
    for &shape in shapes {
        let rank = rank(e, shape);
        let has_that_rank = compare(e, IntegerPredicate::Equal, rank, length);
        holds = both(e, holds, has_that_rank);
    }
    fold_axes(e, length, &[holds], |e, axis, so_far| {
        let mut holds = so_far[0];
        for pair in aligned_extents(e, shapes, length, axis).windows(2) {
            let is_equal = compare(e, IntegerPredicate::Equal, pair[0], pair[1]);
            holds = both(e, holds, is_equal);
        }
        vec![holds]
    })[0]
}
