//! Sets of vector types that fit the registers of a processor or a GPU.

use marlstone_ir::{Type, VectorType, constraints::*};

/// The number of elements in a vector that has a dimension or more.
pub fn vector_length(ty: Type) -> Option<i64> {
    ty.cast::<VectorType>().filter(|vector| vector.rank() > 0)?.element_count()
}

/// Declares type constraints for vectors.
///
/// - `NAME = exactly 4 of f32;` is the one type `vector<4xf32>`, which syntax and builders can leave out.
/// - `NAME = any [2 | 4] of F32;` is a vector of any shape with that many elements, which may be scalable.
/// - `NAME = fixed [2 | 4] of F32;` is the same, but is not scalable.
#[doc(hidden)]
#[macro_export]
macro_rules! vector_constraints {
    ($($visibility:vis $name:ident = $sort:ident $lengths:tt of $element:ident;)*) => {$(
        $visibility const $name: marlstone_ir::constraints::TypeConstraint =
            $crate::vector_constraints!(@$sort $lengths $element);
    )*};
    (@exactly $length:tt $element:ident) => {
        marlstone_ir::constraints::exactly(concat!("vector<", $length, "x", stringify!($element), ">"), |context| {
            *marlstone_ir::VectorType::new(&[$length], marlstone_ir::Type::$element(context))
        })
    };
    (@any [$lengths:pat] $element:ident) => {
        marlstone_ir::constraints::containing(
            &marlstone_ir::constraints::satisfying(concat!("a vector of length ", stringify!($lengths)), |ty| {
                matches!($crate::vectors::vector_length(ty), Some($lengths))
            }),
            &$element,
        )
    };
    (@fixed [$lengths:pat] $element:ident) => {
        marlstone_ir::constraints::containing(
            &marlstone_ir::constraints::satisfying(concat!("a vector of fixed length ", stringify!($lengths)), |ty| {
                !ty.is_scalable_vector() && matches!($crate::vectors::vector_length(ty), Some($lengths))
            }),
            &$element,
        )
    };
}

/// Whether `ty` is a vector with one of these numbers of elements. A scalable size counts as its base.
pub fn has_length(ty: Type, lengths: &[i64]) -> bool {
    vector_length(ty).is_some_and(|length| lengths.contains(&length))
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
