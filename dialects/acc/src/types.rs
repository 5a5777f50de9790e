//! The dialect's types, and the sets of types that its operations take.

use marlstone_llvm::PointerType;
use marlstone_parser::prelude::*;

types! {
    /// The section of one dimension of an array.
    type DataBounds = "acc.data_bounds_ty" {}

    /// Ties an `acc.declare_exit` to its `acc.declare_enter`.
    type DeclareToken = "acc.declare_token" {}
}

pub(crate) const BOUNDS: TypeConstraint = exactly("!acc.data_bounds_ty", |context| *DataBoundsType::new(context));
pub(crate) const DECLARE_TOKEN: TypeConstraint =
    exactly("!acc.declare_token", |context| *DeclareTokenType::new(context));
pub(crate) const INTEGER_OR_INDEX: TypeConstraint = one_of(&[ANY_INTEGER, INDEX]);
pub(crate) const POINTER_LIKE: TypeConstraint =
    one_of(&[ANY_BASE_MEMREF, satisfying("an !llvm.ptr", |ty| ty.is::<PointerType>())]);
