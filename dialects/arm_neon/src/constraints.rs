//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*};
use marlstone_support::{sized_vector, vectors::FIXED_VECTOR};

pub(crate) const NARROW: TypeConstraint = sized_vector!(ANY_VECTOR, one_of(&[I8, I16, I32]), 2 | 4 | 8);
pub(crate) const WIDE: TypeConstraint = sized_vector!(ANY_VECTOR, one_of(&[I16, I32, I64]), 2 | 4 | 8);
pub(crate) const SUMS: TypeConstraint = sized_vector!(ANY_VECTOR, I32, 2 | 4);
pub(crate) const BYTES: TypeConstraint = sized_vector!(ANY_VECTOR, I8, 8 | 16);

const REGISTER: TypeConstraint = all_of(&[FIXED_VECTOR, rank(1, 1)]);
pub(crate) const I32_MATRIX: TypeConstraint = sized_vector!(REGISTER, I32, 4);
pub(crate) const F32_MATRIX: TypeConstraint = sized_vector!(REGISTER, F32, 4);
pub(crate) const BYTE_MATRIX: TypeConstraint = sized_vector!(REGISTER, I8, 16);
pub(crate) const BF16_MATRIX: TypeConstraint = sized_vector!(REGISTER, BF16, 8);

pub(crate) fn widened(vector: Type<'_>) -> Option<Type<'_>> {
    let width = vector.element_type_or_self().bit_width().filter(|&width| width <= 32)?;
    Some(vector.with_element_type(Type::integer(vector.context(), 2 * width)))
}

pub(crate) fn quad_sums(bytes: Type<'_>) -> Option<Type<'_>> {
    let lanes = bytes.shape()?.first()? / 4;
    (lanes > 0).then(|| VectorType::new(&[lanes], Type::i32(bytes.context())).into())
}
