//! The results of the operations that rearrange elements.

use marlstone_ir::{
    Arena, DYNAMIC, OperationState, Type, ensure,
    kinds::{I64, I64Array},
};
use marlstone_quant::UniformQuantizedType;

use super::{Inferred, attribute, constant_integers, operand, operand_types, same_elements};
use crate::shapes::{Dimension, dimensions_of, distinct_dimensions, one_dimension, sizes_of, tensor};

pub(crate) fn broadcast<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let sizes = attribute::<I64Array>(state, "broadcast_sizes")?;
    ensure!(sizes.iter().all(|&size| size >= 0), "cannot add a dimension of negative size");
    let dimensions = sizes.iter().map(|&size| size.into()).chain(dimensions_of(ty));
    Ok(vec![tensor(dimensions, ty.element_type_or_self())?])
}

pub(crate) fn concatenate<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let first = operand(state, 0, ir)?;
    let mut joined = dimensions_of(first);
    let axis = one_dimension("dimension", attribute::<I64>(state, "dimension")?, joined.len())?;
    for ty in operand_types(state, ir)?.into_iter().skip(1) {
        same_elements(first, ty)?;
        ensure!(sizes_of(ty).len() == joined.len(), "needs {first} and {ty} to have the same rank");
        for (index, (whole, part)) in joined.iter_mut().zip(dimensions_of(ty)).enumerate() {
            if index == axis {
                *whole = sum(*whole, part);
            } else {
                ensure!(whole.is_compatible_with(part), "has inputs that differ in dimension {index}");
                *whole = whole.refined_by(part);
            }
        }
    }
    Ok(vec![tensor(joined, first.element_type_or_self())?])
}

fn sum(one: Dimension, other: Dimension) -> Dimension {
    let add =
        |one: i64, other: i64| if one == DYNAMIC || other == DYNAMIC { DYNAMIC } else { one.saturating_add(other) };
    match add(one.size, other.size) {
        DYNAMIC => Dimension { size: DYNAMIC, bound: add(one.limit(), other.limit()) },
        size => size.into(),
    }
}

/// The size after padding. It may be negative.
pub(crate) fn padded_size(size: i64, low: i64, high: i64, interior: i64) -> i64 {
    let padded =
        i128::from(size) + i128::from((size - 1).max(0)) * i128::from(interior) + i128::from(low) + i128::from(high);
    padded.clamp(-1, i64::MAX.into()) as i64
}

pub(crate) fn pad<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    same_elements(ty, operand(state, 1, ir)?)?;
    let low = attribute::<I64Array>(state, "edge_padding_low")?;
    let high = attribute::<I64Array>(state, "edge_padding_high")?;
    let interior = attribute::<I64Array>(state, "interior_padding")?;
    let mut dimensions = dimensions_of(ty);
    let rank = dimensions.len();
    ensure!(
        [low, high, interior].iter().all(|list| list.len() == rank),
        "needs each kind of padding for {rank} dimensions"
    );
    for (axis, dimension) in dimensions.iter_mut().enumerate() {
        ensure!(interior[axis] >= 0, "cannot have the negative interior padding {}", interior[axis]);
        *dimension = dimension.map(|size| padded_size(size, low[axis], high[axis], interior[axis]));
        ensure!(dimension.limit() != -1, "removes more from dimension {axis} than there is");
    }
    Ok(vec![tensor(dimensions, ty.element_type_or_self())?])
}

pub(crate) fn reverse<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    distinct_dimensions("dimensions", attribute::<I64Array>(state, "dimensions")?, sizes_of(ty).len())?;
    Ok(vec![ty])
}

pub(crate) fn transpose<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let dimensions = dimensions_of(ty);
    let order = distinct_dimensions("permutation", attribute::<I64Array>(state, "permutation")?, dimensions.len())?;
    ensure!(order.len() == dimensions.len(), "needs a permutation of all {} dimensions", dimensions.len());
    let mut element = ty.element_type_or_self();
    if let Some(quantized) = element.cast::<UniformQuantizedType>()
        && let Some(axis) = quantized.axis().and_then(|axis| order.iter().position(|&source| source as i64 == axis))
    {
        element = with_axis(quantized, axis as i64);
    }
    Ok(vec![tensor(order.into_iter().map(|source| dimensions[source]), element)?])
}

fn with_axis(ty: UniformQuantizedType<'_>, axis: i64) -> Type<'_> {
    let moved = UniformQuantizedType::new(
        ty.context(),
        ty.storage(),
        ty.is_signed(),
        ty.minimum(),
        ty.maximum(),
        ty.expressed(),
        ty.scales(),
        ty.zero_points(),
        Some(axis),
        None,
        None,
        None,
    );
    moved.into()
}

pub(crate) fn get_dimension_size<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    one_dimension("dimension", attribute::<I64>(state, "dimension")?, sizes_of(operand(state, 0, ir)?).len())?;
    Ok(vec![tensor([0; 0], Type::i32(ir.context()))?])
}

pub(crate) fn set_dimension_size<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    ensure!(sizes_of(operand(state, 1, ir)?).is_empty(), "needs a scalar as the size");
    let mut dimensions = dimensions_of(ty);
    let axis = one_dimension("dimension", attribute::<I64>(state, "dimension")?, dimensions.len())?;
    let limit = dimensions[axis].limit();
    let is_full = constant_integers(state.operands()[1], ir).is_some_and(|size| size == [limit]);
    dimensions[axis] = if is_full { limit.into() } else { Dimension { size: DYNAMIC, bound: limit } };
    Ok(vec![tensor(dimensions, ty.element_type_or_self())?])
}

pub(crate) fn all_to_all<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let count = attribute::<I64>(state, "split_count")?.max(1);
    let mut results = Vec::new();
    for ty in operand_types(state, ir)? {
        let mut dimensions = dimensions_of(ty);
        let split = one_dimension("split_dimension", attribute::<I64>(state, "split_dimension")?, dimensions.len())?;
        let joined = one_dimension("concat_dimension", attribute::<I64>(state, "concat_dimension")?, dimensions.len())?;
        let size = dimensions[split].size;
        ensure!(size == DYNAMIC || size % count == 0, "cannot split a dimension of size {size} into {count} parts");
        dimensions[split] = dimensions[split].map(|size| size / count);
        dimensions[joined] = dimensions[joined].map(|size| size.saturating_mul(count));
        results.push(tensor(dimensions, ty.element_type_or_self())?);
    }
    Ok(results)
}
