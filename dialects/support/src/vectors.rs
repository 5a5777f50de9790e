//! Sets of vector types that fit the registers of a processor.

use marlstone_ir::{Type, VectorType, constraints::*};

/// Whether `ty` is a vector with one of these numbers of elements. A scalable size counts as its base.
pub fn has_length(ty: Type, lengths: &[i64]) -> bool {
    ty.cast().and_then(VectorType::element_count).is_some_and(|length| lengths.contains(&length))
}

/// A vector with no scalable dimension.
pub const FIXED_VECTOR: TypeConstraint = satisfying("a fixed vector", |ty| ty.is_vector() && !ty.is_scalable_vector());
/// A vector with a scalable dimension.
pub const SCALABLE_VECTOR: TypeConstraint = satisfying("a scalable vector", |ty| ty.is_scalable_vector());

/// The vectors of `element` that have one of the lengths: `sized_vector!(ANY_VECTOR, F32, 4 | 8)`.
#[macro_export]
#[doc(hidden)]
macro_rules! sized_vector {
    ($container:expr, $element:expr, $first:literal $(| $other:literal)*) => {
        all_of(&[
            containing(&$container, &$element),
            satisfying(concat!("of length ", $first $(, " or ", $other)*), |ty| {
                $crate::vectors::has_length(ty, &[$first $(, $other)*])
            }),
        ])
    };
}

/// The predicate of a scalable vector register: one bit for each of its elements.
pub const SVE_PREDICATE: TypeConstraint = all_of(&[sized_vector!(SCALABLE_VECTOR, I1, 1 | 2 | 4 | 8 | 16), rank(1, 1)]);
