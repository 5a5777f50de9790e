//! Sets of vector types that fit the registers of a processor or a GPU.

use marlstone_ir::{Type, VectorType, constraints::*};

/// The number of elements in a vector that has a dimension or more. A scalable size counts as its base.
pub fn vector_length(ty: Type) -> Option<i64> {
    ty.cast::<VectorType>().filter(|vector| vector.rank() > 0)?.element_count()
}

/// Declares type constraints for vectors.
///
/// - `NAME = exactly 4 of f32;` is the one type `vector<4xf32>`, which syntax and builders can leave out.
/// - `NAME = any [2 | 4] of F32;` is a vector of any shape with that many elements. `[1..=4]` is a range of lengths,
///   and `(F16 | BF16)` a choice of elements.
/// - `fixed` in place of `any` allows no scalable dimension, and `scalable` needs one.
/// - `fixed_1d` and `scalable_1d` also need the rank to be 1.
#[doc(hidden)]
#[macro_export]
macro_rules! vector_constraints {
    ($($(#[doc = $doc:literal])* $visibility:vis $name:ident = $sort:ident $lengths:tt of $element:tt;)*) => {$(
        $(#[doc = $doc])*
        $visibility const $name: marlstone_ir::constraints::TypeConstraint =
            $crate::vector_constraints!(@$sort $lengths $element);
    )*};
    (@exactly $length:tt $element:ident) => {
        marlstone_ir::constraints::exactly(concat!("vector<", $length, "x", stringify!($element), ">"), |context| {
            *marlstone_ir::VectorType::new(&[$length], marlstone_ir::Type::$element(context))
        })
    };
    (@$sort:ident [$($lengths:tt)+] $element:tt) => {
        marlstone_ir::constraints::containing(
            &marlstone_ir::constraints::satisfying(
                concat!(
                    $crate::vector_constraints!(noun $sort),
                    " of length ",
                    $crate::vector_constraints!(list $($lengths)+),
                ),
                |ty| {
                    let length = $crate::vectors::vector_length(ty);
                    $crate::vectors::sorts::$sort(ty) && matches!(length, Some($($lengths)+))
                },
            ),
            &$crate::vector_constraints!(element $element),
        )
    };

    (noun any) => { "a vector" };
    (noun fixed) => { "a fixed vector" };
    (noun scalable) => { "a scalable vector" };
    (noun fixed_1d) => { "a fixed 1-D vector" };
    (noun scalable_1d) => { "a scalable 1-D vector" };

    (list $only:literal) => { $only };
    (list $least:literal ..= $most:literal) => { concat!($least, " to ", $most) };
    (list $first:literal | $last:literal) => { concat!($first, " or ", $last) };
    (list $first:literal | $($rest:tt)+) => { concat!($first, ", ", $crate::vector_constraints!(list $($rest)+)) };

    (element $only:ident) => { $only };
    (element ($($choice:ident)|+)) => { marlstone_ir::constraints::one_of(&[$($choice),+]) };
}

/// The test for each sort of vector that `vector_constraints!` can name.
pub mod sorts {
    use marlstone_ir::Type;

    pub fn any(ty: Type) -> bool {
        ty.is_vector()
    }

    pub fn fixed(ty: Type) -> bool {
        ty.is_vector() && !ty.is_scalable_vector()
    }

    pub fn scalable(ty: Type) -> bool {
        ty.is_scalable_vector()
    }

    pub fn fixed_1d(ty: Type) -> bool {
        fixed(ty) && matches!(ty.shape(), Some([_]))
    }

    pub fn scalable_1d(ty: Type) -> bool {
        scalable(ty) && matches!(ty.shape(), Some([_]))
    }
}

/// A vector with a dimension or more.
pub const SHAPED_VECTOR: TypeConstraint = satisfying("a vector of rank 1 or more", |ty| vector_length(ty).is_some());
/// A vector with no scalable dimension.
pub const FIXED_VECTOR: TypeConstraint = satisfying("a fixed vector", sorts::fixed);
/// A vector with a scalable dimension.
pub const SCALABLE_VECTOR: TypeConstraint = satisfying("a scalable vector", sorts::scalable);

vector_constraints! {
    /// The predicate of a scalable vector register: one bit for each of its elements.
    pub SVE_PREDICATE = scalable_1d [1 | 2 | 4 | 8 | 16] of I1;
}
