//! What the declarations cannot say.

mod block_scaled;
mod elementwise;
mod layout;
mod network;
mod program;
mod shape;

pub(crate) use block_scaled::*;
pub(crate) use elementwise::*;
pub(crate) use layout::*;
use marlstone_ir::{Arena, DYNAMIC, Result, Type, Value, ensure};
use marlstone_quant::{Storage, UniformQuantizedType};
pub(crate) use network::*;
pub(crate) use program::*;
pub(crate) use shape::*;

use crate::constant_elements;

fn element<'c>(value: Value, ir: &Arena<'c>) -> Type<'c> {
    value.ty(ir).element_type_or_self()
}

/// The element type, or the integer that stores it if it is quantized.
fn stored<'c>(value: Value, ir: &Arena<'c>) -> Type<'c> {
    Storage::of(element(value, ir)).map_or(element(value, ir), |storage| storage.ty)
}

fn shape<'c>(value: Value, ir: &Arena<'c>) -> Option<&'c [i64]> {
    value.ty(ir).shape()
}

/// The size along `axis`, if it is known.
fn size(value: Value, axis: usize, ir: &Arena) -> Option<i64> {
    shape(value, ir)?.get(axis).copied().filter(|&size| size != DYNAMIC)
}

fn is_integer_of(ty: Type, width: u32) -> bool {
    ty.is_integer() && ty.bit_width() == Some(width)
}

/// The size that the known ones agree on.
fn common_size(what: &str, sizes: impl IntoIterator<Item = Option<i64>>) -> Result<Option<i64>> {
    let mut known = sizes.into_iter().flatten();
    let Some(first) = known.next() else { return Ok(None) };
    for other in known {
        ensure!(other == first, "needs one {what}, but has both {first} and {other}");
    }
    Ok(Some(first))
}

/// Quantized types with more than one scale are exempt, since their axis may move.
fn same_elements(first: Value, second: Value, ir: &Arena) -> Result<()> {
    let (first, second) = (element(first, ir), element(second, ir));
    let is_comparable = |ty: Type| {
        ty.is_integer_index_or_float() || ty.cast::<UniformQuantizedType>().is_some_and(|it| it.is_per_tensor())
    };
    ensure!(
        first == second || !is_comparable(first) || !is_comparable(second),
        "needs one element type, but has both {first} and {second}"
    );
    Ok(())
}

fn same_ranks(first: Value, second: Value, ir: &Arena) -> Result<()> {
    common_size("rank", [first, second].map(|value| Some(shape(value, ir)?.len() as i64))).map(drop)
}

fn compatible_shapes(first: Value, second: Value, ir: &Arena) -> Result<()> {
    let types = [first.ty(ir), second.ty(ir)];
    ensure!(marlstone_ir::have_compatible_shapes(&types), "needs {} and {} to have one shape", types[0], types[1]);
    Ok(())
}

/// The index of an axis that `value` has, or may have.
fn axis_of(axis: i64, value: Value, ir: &Arena) -> Result<usize> {
    let has_axis = axis >= 0 && shape(value, ir).is_none_or(|shape| axis < shape.len() as i64);
    ensure!(has_axis, "names axis {axis}, which {} lacks", value.ty(ir));
    Ok(axis as usize)
}

/// The bits of a constant's first element, or for a float whether it differs from zero.
fn first_constant(value: Value, ir: &Arena) -> Option<u64> {
    let elements = constant_elements(value, ir)?;
    match elements.floats() {
        Some(mut floats) => Some(u64::from(!floats.next()?.is_zero())),
        None => Some(elements.bits().next()?.low_bits()),
    }
}

/// A zero point has the stored type of its tensor, and is zero unless that has 8 bits.
fn zero_point(tensor: Value, point: Value, ir: &Arena) -> Result<()> {
    let (expected, found) = (stored(tensor, ir), stored(point, ir));
    ensure!(expected == found, "needs a zero point of {expected}, not of {found}");
    zero_point_value(point, ir)
}

fn zero_point_value(point: Value, ir: &Arena) -> Result<()> {
    let ty = stored(point, ir);
    ensure!(is_integer_of(ty, 8) || first_constant(point, ir).unwrap_or(0) == 0, "needs a zero point of 0 for {ty}");
    Ok(())
}
