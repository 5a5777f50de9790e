//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*};
use marlstone_support::sized_vector;

pub(crate) const HALF_MEMREF: TypeConstraint = memref_of(&one_of(&[BF16, F16]));
pub(crate) const SINGLES: TypeConstraint = sized_vector!(ANY_VECTOR, F32, 4 | 8);
pub(crate) const EIGHT_SINGLES: TypeConstraint = sized_vector!(ANY_VECTOR, F32, 8);
pub(crate) const WIDE_SINGLES: TypeConstraint = sized_vector!(ANY_VECTOR, F32, 8 | 16);
pub(crate) const NARROWED: TypeConstraint = sized_vector!(ANY_VECTOR, BF16, 8 | 16);
pub(crate) const PAIR_SUMS: TypeConstraint = sized_vector!(ANY_VECTOR, F32, 4 | 8 | 16);
pub(crate) const BF16_PAIRS: TypeConstraint = sized_vector!(ANY_VECTOR, BF16, 8 | 16 | 32);
pub(crate) const QUAD_SUMS: TypeConstraint = sized_vector!(ANY_VECTOR, I32, 4 | 8);
pub(crate) const BYTE_QUADS: TypeConstraint = sized_vector!(ANY_VECTOR, I8, 16 | 32);
pub(crate) const FLOATS: TypeConstraint = sized_vector!(ANY_VECTOR, one_of(&[F32, F64]), 8 | 16);
pub(crate) const INTEGERS: TypeConstraint = sized_vector!(ANY_VECTOR, one_of(&[I32, I64]), 8 | 16);
pub(crate) const NUMBERS: TypeConstraint = one_of(&[FLOATS, INTEGERS]);
pub(crate) const MASK: TypeConstraint = sized_vector!(ANY_VECTOR, I1, 8 | 16);
pub(crate) const BIT_MASK: TypeConstraint = one_of(&[I8, I16]);

fn lanes(vector: Type) -> Option<i64> {
    vector.cast::<VectorType>()?.shape().first().copied()
}

/// A vector with `count` elements for each lane of `vector`.
fn per_lane<'c>(vector: Type<'c>, count: i64, element: Type<'c>) -> Option<Type<'c>> {
    Some(VectorType::new(&[lanes(vector)?.checked_mul(count)?], element).into())
}

pub(crate) fn bf16_pairs(sums: Type<'_>) -> Option<Type<'_>> {
    per_lane(sums, 2, Type::bf16(sums.context()))
}

pub(crate) fn byte_quads(sums: Type<'_>) -> Option<Type<'_>> {
    per_lane(sums, 4, Type::i8(sums.context()))
}

pub(crate) fn lane_mask(vector: Type<'_>) -> Option<Type<'_>> {
    per_lane(vector, 1, Type::i1(vector.context()))
}

pub(crate) fn bit_mask(vector: Type<'_>) -> Option<Type<'_>> {
    Some(Type::integer(vector.context(), u8::try_from(lanes(vector)?).ok()?.into()))
}
