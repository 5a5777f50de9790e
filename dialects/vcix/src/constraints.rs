//! The types and attributes that operations take.

use marlstone_ir::IntegerAttribute;
use marlstone_parser::prelude::*;

pub(crate) const VECTOR: TypeConstraint =
    satisfying("a vector that LLVM has", |ty| ty.is_vector() && marlstone_llvm::is_compatible(ty));
pub(crate) const LENGTH: TypeConstraint = one_of(&[I32, I64]);
pub(crate) const VECTOR_OR_SCALAR: TypeConstraint = one_of(&[VECTOR, I32, I64, F16, F32, F64]);

kind! {
    /// A field of an instruction, in an integer as wide as the processor's registers.
    pub Immediate: AnyInteger = "an `i32` or an `i64`", |field| LENGTH.accepts(IntegerAttribute::ty(field));
}
