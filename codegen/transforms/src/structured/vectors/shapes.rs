//! The types of vectors, with the dimensions that scale.

use marlstone_ir::{Type, Value, VectorType};
use marlstone_lowering::Emitter;
use marlstone_vector::ShapeCastOperation;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Dimension {
    pub size: i64,
    pub is_scalable: bool,
}

impl Dimension {
    pub const UNIT: Self = Self { size: 1, is_scalable: false };
}

/// None for a type that is no vector.
pub(super) fn dimensions(ty: Type) -> Vec<Dimension> {
    let Some(ty) = ty.cast::<VectorType>() else { return Vec::new() };
    let is_scalable = |axis| ty.scalable_dimensions().get(axis) == Some(&true);
    ty.shape().iter().enumerate().map(|(axis, &size)| Dimension { size, is_scalable: is_scalable(axis) }).collect()
}

/// A vector type with the elements of `like`, which may be a scalar type.
pub(super) fn with_dimensions<'c>(like: Type<'c>, dimensions: &[Dimension]) -> Type<'c> {
    let (shape, scalable): (Vec<i64>, Vec<bool>) = dimensions.iter().map(|it| (it.size, it.is_scalable)).unzip();
    VectorType::scalable(&shape, &scalable, like.element_type_or_self()).into()
}

/// The type of what `depth` indices pick from a vector.
pub(super) fn part_type(ty: Type<'_>, depth: usize) -> Type<'_> {
    match &dimensions(ty)[depth..] {
        [] => ty.element_type_or_self(),
        rest => with_dimensions(ty, rest),
    }
}

/// A `vector.shape_cast`, unless the value has the type.
pub(crate) fn reshape<'c>(e: &mut Emitter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    if value.ty(e) == ty { value } else { e.yielding::<ShapeCastOperation>(&[value], ty) }
}
