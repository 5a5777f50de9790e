//! The sets of types that operations take.

use marlstone_ir::constraints::*;
use marlstone_llvm::{PointerType, StructType, constraints::VECTOR};

pub(crate) const BUFFER_POINTER: TypeConstraint = exactly("!llvm.ptr<8>", |context| *PointerType::new(context, 8));
pub(crate) const WORD_PAIR: TypeConstraint = satisfying("a structure of two i32s", |ty| {
    let fields = ty.cast().and_then(StructType::fields);
    fields.is_some_and(|fields| fields.len() == 2 && fields.iter().all(|field| I32.accepts(field)))
});

pub(crate) const ANY_INTEGERS: TypeConstraint = one_of(&[ANY_INTEGER, containing(&VECTOR, &ANY_INTEGER)]);
pub(crate) const BF16S: TypeConstraint = one_of(&[BF16, containing(&VECTOR, &BF16)]);
pub(crate) const F16S: TypeConstraint = one_of(&[F16, containing(&VECTOR, &F16)]);
pub(crate) const F32S: TypeConstraint = one_of(&[F32, containing(&VECTOR, &F32)]);

marlstone_support::vector_constraints! {
    pub(crate) V2I16 = exactly 2 of i16;
    pub(crate) V2I32 = exactly 2 of i32;
    pub(crate) V3I32 = exactly 3 of i32;
    pub(crate) V4I32 = exactly 4 of i32;
    pub(crate) V6I32 = exactly 6 of i32;
    pub(crate) V8I32 = exactly 8 of i32;
    pub(crate) V2BF16 = exactly 2 of bf16;
    pub(crate) V8BF16 = exactly 8 of bf16;
    pub(crate) V16BF16 = exactly 16 of bf16;
    pub(crate) V32BF16 = exactly 32 of bf16;
    pub(crate) V2F16 = exactly 2 of f16;
    pub(crate) V8F16 = exactly 8 of f16;
    pub(crate) V16F16 = exactly 16 of f16;
    pub(crate) V32F16 = exactly 32 of f16;
    pub(crate) V2F32 = exactly 2 of f32;
    pub(crate) V8F32 = exactly 8 of f32;
    pub(crate) V16F32 = exactly 16 of f32;
    pub(crate) V32F32 = exactly 32 of f32;
}
