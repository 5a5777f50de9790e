//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*};
use marlstone_support::vector_constraints;

vector_constraints! {
    pub(crate) NARROW = any [2 | 4 | 8] of (I8 | I16 | I32);
    pub(crate) WIDE = any [2 | 4 | 8] of (I16 | I32 | I64);
    pub(crate) SUMS = any [2 | 4] of I32;
    pub(crate) BYTES = any [8 | 16] of I8;
    pub(crate) I32_MATRIX = fixed_1d [4] of I32;
    pub(crate) F32_MATRIX = fixed_1d [4] of F32;
    pub(crate) BYTE_MATRIX = fixed_1d [16] of I8;
    pub(crate) BF16_MATRIX = fixed_1d [8] of BF16;
}

pub(crate) fn widened(vector: Type<'_>) -> Option<Type<'_>> {
    let width = vector.element_type_or_self().bit_width().filter(|&width| width <= 32)?;
    Some(vector.with_element_type(Type::integer(vector.context(), 2 * width)))
}

pub(crate) fn quad_sums(bytes: Type<'_>) -> Option<Type<'_>> {
    let lanes = bytes.shape()?.first()? / 4;
    (lanes > 0).then(|| VectorType::new(&[lanes], Type::i32(bytes.context())).into())
}
