//! Sizes and indices, which StableHLO keeps in small tensors.

use marlstone_ir::{DenseElementsAttribute, Result, Type, Value, ensure};
use marlstone_stablehlo::{
    GetDimensionSizeOperation, SetDimensionSizeOperation, StablehloDialectOperation as Stablehlo,
};
use marlstone_support::Mixed::{self, Dynamic, Static};
use marlstone_tensor::FromElementsOperation;

use super::scalars;
use crate::{Emitter, SliceSpec};

/// The element of a tensor of integers at a row-major position, as a size. The tensor's shape is static.
///
/// It looks through the operations that only gather sizes into a list, so that the middle end sees which are equal.
pub(super) fn entry(e: &mut Emitter, mut list: Value, mut position: usize) -> Mixed {
    while let Some(producer) = list.defining_operation(e).and_then(|producer| Stablehlo::of(producer, e)) {
        let width = |value: Value| e.element_of(value).bit_width().unwrap_or(64);
        match producer {
            Stablehlo::GetDimensionSize(size) => return e.size(size.operand(e), size.dimension(e) as usize),
            Stablehlo::Reshape(reshape) if reshape.operand(e).ty(e).has_static_shape() => list = reshape.operand(e),
            Stablehlo::Convert(convert)
                if convert.operand(e).ty(e).has_static_shape()
                    && e.element_of(convert.operand(e)).is_signless_integer()
                    && e.element_of(list).is_signless_integer()
                    && (32..=width(list)).contains(&width(convert.operand(e))) =>
            {
                list = convert.operand(e);
            }
            Stablehlo::Concatenate(join) if join.dimension(e) == 0 => {
                let Some(found) = piece_with(e, join.inputs(e), position) else { break };
                (list, position) = found;
            }
            _ => break,
        }
    }
    let listed = list.defining_operation(e).and_then(|producer| producer.cast::<FromElementsOperation>(e));
    if let Some(&size) = listed.and_then(|it| it.elements(e).get(position)).filter(|size| size.ty(e).is_index()) {
        return Dynamic(size).constant(e).map_or(Dynamic(size), Static);
    }
    let known = list.constant(e).and_then(|value| value.cast::<DenseElementsAttribute>()?.i64s()?.nth(position));
    if let Some(number) = known.filter(|&number| number >= 0 || e.element_of(list).is_signless_integer()) {
        return Static(number);
    }
    let mut place = Vec::new();
    for &size in list.ty(e).shape().unwrap_or_default().iter().rev() {
        // Only a list may have a dynamic length.
        let size = usize::try_from(size).unwrap_or(usize::MAX).max(1);
        place.insert(0, e.index((position % size) as i64));
        position /= size;
    }
    let element = e.load(list, &place);
    Dynamic(scalars::to_index(e, element))
}

/// Which of some lists, laid end to end, holds a position, and where.
fn piece_with(e: &Emitter, pieces: &[Value], mut position: usize) -> Option<(Value, usize)> {
    for &piece in pieces {
        let shape = piece.ty(e).shape().filter(|_| piece.ty(e).has_static_shape())?;
        let count = shape.iter().product::<i64>() as usize;
        if position < count {
            return Some((piece, position));
        }
        position -= count;
    }
    None
}

/// Checks an operand of a custom call that [`entry`] is to read.
pub(super) fn ensure_list(e: &Emitter, list: Value, shape: &[i64]) -> Result<()> {
    let element = e.element_of(list);
    let fits = list.ty(e).shape() == Some(shape) && (element.is_integer() || element.is_index());
    ensure!(fits, "needs integers of shape {shape:?}, not {}", list.ty(e));
    Ok(())
}

/// The first `count` entries of a list.
pub(super) fn entries(e: &mut Emitter, list: Value, count: usize) -> Vec<Mixed> {
    (0..count).map(|position| entry(e, list, position)).collect()
}

/// The sizes of a result: those that its type fixes, and the others from a list.
pub(super) fn of_result(e: &mut Emitter, result: Value, list: Option<Value>) -> Vec<Mixed> {
    let shape = result.ty(e).shape().unwrap_or_default();
    let size = |(axis, &size): (usize, &i64)| match list.filter(|_| size == marlstone_ir::DYNAMIC) {
        Some(list) => {
            let size = entry(e, list, axis);
            // A negative size is an error when the program runs, and not one in a type.
            if matches!(size, Static(..0)) { Dynamic(e.value(size)) } else { size }
        }
        None => Static(size),
    };
    shape.iter().enumerate().map(size).collect()
}

pub(super) fn statics(numbers: &[i64]) -> Vec<Mixed> {
    numbers.iter().copied().map(Static).collect()
}

/// The nearest start from which `length` elements lie inside `size`.
pub(super) fn clamp_start(e: &mut Emitter, start: Mixed, length: Mixed, size: Mixed) -> Mixed {
    let last = e.subtract(size, length);
    let start = e.least(start, last);
    e.greatest(start, Static(0))
}

pub(super) fn get_dimension_size(e: &mut Emitter, query: GetDimensionSizeOperation) -> Value {
    let size = e.size(query.operand(e), query.dimension(e) as usize);
    let size = e.value(size);
    let size = scalars::convert(e, size, Type::i32(e.context()));
    e.filled(&[], size)
}

/// A tensor is as large as its type says, so a smaller size is a slice, and a greater one leaves elements undefined.
pub(super) fn set_dimension_size(e: &mut Emitter, change: SetDimensionSizeOperation) -> Value {
    let operand = change.operand(e);
    let axis = change.dimension(e) as usize;
    let mut sizes = e.sizes(operand);
    let mut kept = SliceSpec::contiguous(vec![Static(0); sizes.len()], sizes.clone());
    let size = entry(e, change.size(e), 0);
    sizes[axis] = e.greatest(size, Static(0));
    kept.0[1][axis] = e.least(kept.0[1][axis], sizes[axis]);
    let part = e.extract_slice(operand, &kept);
    let zero = scalars::number(e, 0, e.element_of(operand));
    let resized = e.filled(&sizes, zero);
    e.insert_slice(part, resized, &kept)
}
