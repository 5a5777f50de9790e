//! Computing with constants, alike for scalars, splats and dense elements. Floats travel as their bits.

use crate::{ApFloat, ApInt, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, ShapedType, Type};

/// The bits of an integer or a float, or those that all elements of a splat have.
#[inline]
pub fn constant_bits(constant: Attribute) -> Option<ApInt> {
    if let Some(integer) = constant.cast::<IntegerAttribute>() {
        return Some(integer.value().clone());
    }
    if let Some(float) = constant.cast::<FloatAttribute>() {
        return Some(float.value().to_ap_int());
    }
    constant_bits(constant.cast::<DenseElementsAttribute>()?.splat_value()?)
}

/// The constant of a scalar type with these bits, or of a static vector or tensor type with them in each element.
pub fn splat_constant(ty: Type<'_>, bits: ApInt) -> Option<Attribute<'_>> {
    let element = ty.element_type_or_self();
    if element.storage_bit_width()? != bits.width() {
        return None;
    }
    if ty.is_shaped() {
        return Some(DenseElementsAttribute::from_bits(dense_type(ty)?, [bits]).into());
    }
    Some(match ty.float_format() {
        Some(format) => FloatAttribute::from_value(ty.context(), ApFloat::from_ap_int(format, &bits)).into(),
        None => IntegerAttribute::from_bits(ty, bits).into(),
    })
}

fn dense_type(ty: Type<'_>) -> Option<ShapedType<'_>> {
    ty.cast().filter(|_| ty.has_static_shape() && !ty.is_memref())
}

/// The constant of type `ty` that `compute` gives element by element; none if it gives none for any element.
#[inline]
pub fn map_elements<'c, const N: usize>(
    inputs: [Attribute<'c>; N],
    ty: Type<'c>,
    mut compute: impl FnMut(&[ApInt; N]) -> Option<ApInt>,
) -> Option<Attribute<'c>> {
    let uniform = inputs.map(constant_bits);
    if uniform.iter().all(Option::is_some) {
        return splat_constant(ty, compute(&uniform.map(|bits| bits.unwrap_or_else(|| ApInt::zero(1))))?);
    }
    let ty = dense_type(ty)?;
    let count = usize::try_from(ty.element_count()?).ok()?;
    let mut columns = Vec::with_capacity(N);
    for input in inputs {
        let dense = input.cast::<DenseElementsAttribute>()?;
        if dense.len() != count || dense.element_type() != dense.scalar_type() {
            return None;
        }
        columns.push(dense.bits());
    }
    let mut row = |_| std::array::from_fn(|column| columns[column].next().expect("the lengths are checked"));
    let elements: Vec<ApInt> = (0..count).map(|index| compute(&row(index))).collect::<Option<_>>()?;
    Some(DenseElementsAttribute::from_bits(ty, elements).into())
}
