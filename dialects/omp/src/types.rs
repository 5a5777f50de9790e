//! The dialect's types, and the sets of types that its operations take.

use marlstone_llvm::PointerType;
use marlstone_parser::prelude::*;

types! {
    /// Stands for a loop, so that it can be transformed.
    type LoopHandle = "omp.cli" {}

    /// The mapped part of one dimension of an array.
    type MapBounds = "omp.map_bounds_ty" {}
}

pub(crate) const LOOP_HANDLE: TypeConstraint = exactly("!omp.cli", |context| *LoopHandleType::new(context));
pub(crate) const BOUNDS: TypeConstraint = exactly("!omp.map_bounds_ty", |context| *MapBoundsType::new(context));
pub(crate) const INTEGER_OR_INDEX: TypeConstraint = one_of(&[ANY_INTEGER, INDEX]);
pub(crate) const POINTER_LIKE: TypeConstraint =
    one_of(&[ANY_MEMREF, satisfying("an !llvm.ptr", |ty| ty.is::<PointerType>())]);
