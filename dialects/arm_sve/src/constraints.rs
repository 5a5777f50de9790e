//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*};
use marlstone_support::{vector_constraints, vectors::SCALABLE_VECTOR};

pub(crate) const LLVM_TYPE: TypeConstraint = satisfying("a type that LLVM has", marlstone_llvm::is_compatible);
pub(crate) const ONE_DIMENSIONAL: TypeConstraint = all_of(&[ANY_VECTOR, rank(1, 1)]);
pub(crate) const MASK: TypeConstraint = containing(&SCALABLE_VECTOR, &I1);
pub(crate) const INTEGERS: TypeConstraint = containing(&SCALABLE_VECTOR, &one_of(&[I8, I16, I32, I64]));
pub(crate) const FLOATS: TypeConstraint = containing(&SCALABLE_VECTOR, &ANY_FLOAT);

vector_constraints! {
    pub(crate) DOT_SUMS = scalable [2 | 4] of (I32 | I64);
    pub(crate) DOT_FACTOR = scalable [8 | 16] of (I8 | I16);
    pub(crate) I32_MATRICES = scalable [4] of I32;
    pub(crate) F32_MATRICES = scalable [4] of F32;
    pub(crate) BYTE_MATRICES = scalable [16] of I8;
    pub(crate) BF16_MATRICES = scalable [8] of BF16;
    DOUBLEWORDS = scalable_1d [2] of (I64 | F64);
    WORDS = scalable_1d [4] of (I32 | F32);
    HALFWORDS = scalable_1d [8] of (I16 | F16 | BF16);
    BYTES = scalable_1d [16] of I8;
}

/// A vector that fills one register.
pub(crate) const SVE_VECTOR: TypeConstraint = one_of(&[DOUBLEWORDS, WORDS, HALFWORDS, BYTES]);

pub(crate) const SVBOOL: TypeConstraint =
    exactly("vector<[16]xi1>", |context| VectorType::scalable(&[16], &[true], Type::i1(context)).into());
pub(crate) const SVBOOL_MASK: TypeConstraint =
    satisfying("a mask whose last and only scalable size is [16]", |ty| predicate_lanes(ty) == Some(16));
pub(crate) const PREDICATE_MASK: TypeConstraint =
    satisfying("a mask whose last and only scalable size is a power of two up to [16]", |ty| {
        matches!(predicate_lanes(ty), Some(1 | 2 | 4 | 8 | 16))
    });

/// The length of each predicate, if the type is an array of predicates.
fn predicate_lanes(ty: Type) -> Option<i64> {
    let mask = ty.cast::<VectorType>().filter(|mask| mask.element_type().is_bool())?;
    let [outer @ .., true] = mask.scalable_dimensions() else { return None };
    if outer.contains(&true) { None } else { mask.shape().last().copied() }
}

pub(crate) fn svbool_like(mask: Type<'_>) -> Option<Type<'_>> {
    let mask = mask.cast::<VectorType>()?;
    let mut shape = mask.shape().to_vec();
    *shape.last_mut()? = 16;
    Some(VectorType::scalable(&shape, mask.scalable_dimensions(), mask.element_type()).into())
}
