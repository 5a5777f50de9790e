//! Constraints on the lengths of vectors, as the registers of GPUs have them.

use marlstone_ir::{Type, VectorType};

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
                matches!($crate::vector_length(ty), Some($lengths))
            }),
            &$element,
        )
    };
    (@fixed [$lengths:pat] $element:ident) => {
        marlstone_ir::constraints::containing(
            &marlstone_ir::constraints::satisfying(concat!("a vector of fixed length ", stringify!($lengths)), |ty| {
                !ty.is_scalable_vector() && matches!($crate::vector_length(ty), Some($lengths))
            }),
            &$element,
        )
    };
}
