//! The sets of types that operations take.

use marlstone_ir::{FloatFormat, constraints::*};
use marlstone_llvm::PointerType;

pub(crate) const POINTER: TypeConstraint = satisfying("an !llvm.ptr", |ty| ty.is::<PointerType>());
pub(crate) const GLOBAL_POINTER: TypeConstraint = satisfying("a global or generic !llvm.ptr", |ty| {
    ty.cast::<PointerType>().is_some_and(|pointer| matches!(pointer.address_space(), 1 | 4))
});
pub(crate) const ID: TypeConstraint = one_of(&[I32, I64]);

const ROW: TypeConstraint = all_of(&[marlstone_support::vectors::FIXED_VECTOR, rank(1, 1)]);
const WORD: TypeConstraint = one_of(&[I8, I16, I32, I64]);
pub(crate) const BLOCK: TypeConstraint = one_of(&[WORD, containing(&ROW, &WORD)]);

const MATRIX_ELEMENT: TypeConstraint = satisfying("an integer of 8, 16 or 32 bits, f16, bf16, tf32 or f32", |ty| {
    use FloatFormat::{BF16, F16, F32, TF32};
    ty.is_integer() && matches!(ty.bit_width(), Some(8 | 16 | 32))
        || matches!(ty.float_format(), Some(F16 | BF16 | TF32 | F32))
});
/// One lane's share of a matrix.
pub(crate) const FRAGMENT: TypeConstraint = containing(&ROW, &MATRIX_ELEMENT);
