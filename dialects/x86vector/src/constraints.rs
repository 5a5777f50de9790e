//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*};
use marlstone_support::vector_constraints;

vector_constraints! {
    pub(crate) SINGLES = any [4 | 8] of F32;
    pub(crate) EIGHT_SINGLES = any [8] of F32;
    pub(crate) WIDE_SINGLES = any [8 | 16] of F32;
    pub(crate) NARROWED = any [8 | 16] of BF16;
    pub(crate) PAIR_SUMS = any [4 | 8 | 16] of F32;
    pub(crate) BF16_PAIRS = any [8 | 16 | 32] of BF16;
    pub(crate) QUAD_SUMS = any [4 | 8] of I32;
    pub(crate) BYTE_QUADS = any [16 | 32] of I8;
    pub(crate) FLOATS = any [8 | 16] of (F32 | F64);
    pub(crate) INTEGERS = any [8 | 16] of (I32 | I64);
    pub(crate) MASK = any [8 | 16] of I1;
}

pub(crate) const HALF_MEMREF: TypeConstraint = memref_of(&one_of(&[BF16, F16]));
pub(crate) const NUMBERS: TypeConstraint = one_of(&[FLOATS, INTEGERS]);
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
