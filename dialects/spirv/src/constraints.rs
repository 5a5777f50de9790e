//! The sets of types that operations take, and the maps from one type to another.

use marlstone_ir::{IntegerType, Type};
use marlstone_parser::prelude::*;
use marlstone_support::vector_constraints;

use crate::{StructType, types::*};

pub(crate) use crate::types::component_type;

pub(crate) const INTEGER: TypeConstraint = satisfying("an integer of 8, 16, 32 or 64 bits", |ty| {
    ty.is_integer() && matches!(ty.bit_width(), Some(8 | 16 | 32 | 64))
});
pub(crate) const NOT_SIGNED: TypeConstraint =
    satisfying("signless or unsigned", |ty| ty.cast::<IntegerType>().is_some_and(|it| !it.is_signed()));
pub(crate) const WORD: TypeConstraint =
    satisfying("an integer of 32 bits", |ty| ty.is_integer() && ty.bit_width() == Some(32));
pub(crate) const UNSIGNED: TypeConstraint = all_of(&[INTEGER, NOT_SIGNED]);
pub(crate) const UNSIGNED_WORD: TypeConstraint = all_of(&[WORD, NOT_SIGNED]);
const NARROW_FLOAT: TypeConstraint = one_of(&[F16, F32]);
pub(crate) const FLOAT: TypeConstraint = one_of(&[F16, F32, F64]);
pub(crate) const FLOAT_OR_BF16: TypeConstraint = one_of(&[FLOAT, BF16]);
pub(crate) const NUMBER: TypeConstraint = one_of(&[INTEGER, FLOAT_OR_BF16]);
pub(crate) const SCALAR: TypeConstraint = one_of(&[NUMBER, I1]);

vector_constraints! {
    pub(crate) VECTOR = any [2 | 3 | 4 | 8 | 16] of SCALAR;
    pub(crate) FLOAT_VECTOR = fixed [2 | 3 | 4 | 8 | 16] of FLOAT;
    pub(crate) DOT_FACTOR = fixed [2 | 3 | 4 | 8 | 16] of FLOAT_OR_BF16;
    pub(crate) SHORT_FLOAT_VECTOR = any [2..=4] of FLOAT;
    pub(crate) TWO_F32S = any [2] of F32;
    pub(crate) FOUR_F32S = any [4] of F32;
    pub(crate) FOUR_WORDS = any [4] of WORD;
    pub(crate) BALLOT = any [4] of UNSIGNED;
    pub(crate) WORD_BALLOT = any [4] of UNSIGNED_WORD;
    pub(crate) TEXEL = any [4] of (INTEGER | FLOAT);
}

/// Declares sets of a scalar and the vectors of it.
macro_rules! scalars_or_vectors {
    ($($name:ident = $scalar:ident;)*) => {$(
        pub(crate) const $name: TypeConstraint = {
            vector_constraints! { VECTORS = fixed [2 | 3 | 4 | 8 | 16] of $scalar; }
            one_of(&[$scalar, VECTORS])
        };
    )*};
}

scalars_or_vectors! {
    BOOLS = I1;
    INTEGERS = INTEGER;
    I16S = I16;
    I32S = I32;
    FLOATS = FLOAT;
    F32S = F32;
    NARROW_FLOATS = NARROW_FLOAT;
}

pub(crate) const NUMBERS: TypeConstraint = one_of(&[FLOATS, INTEGERS]);
pub(crate) const NUMBERS_OR_BOOLS: TypeConstraint = one_of(&[NUMBERS, BOOLS]);
pub(crate) const SCALARS: TypeConstraint = one_of(&[SCALAR, VECTOR]);
pub(crate) const SCALARS_OR_POINTER: TypeConstraint = one_of(&[SCALARS, POINTER]);

pub(crate) const POINTER: TypeConstraint = satisfying("a !spirv.ptr", |ty| ty.is::<PointerType>());
pub(crate) const STRUCT: TypeConstraint = satisfying("a !spirv.struct", |ty| ty.is::<StructType>());
pub(crate) const IMAGE: TypeConstraint = satisfying("a !spirv.image", |ty| ty.is::<ImageType>());
pub(crate) const SAMPLED_IMAGE: TypeConstraint = satisfying("a !spirv.sampled_image", |ty| ty.is::<SampledImageType>());
pub(crate) const TENSOR: TypeConstraint = satisfying("a !spirv.arm.tensor", |ty| ty.is::<TensorArmType>());
pub(crate) const MATRIX: TypeConstraint = satisfying("a !spirv.matrix", |ty| ty.is::<MatrixType>());
pub(crate) const COOPERATIVE_MATRIX: TypeConstraint =
    satisfying("a !spirv.coopmatrix", |ty| ty.is::<CooperativeMatrixType>());
const ARRAY: TypeConstraint =
    satisfying("a SPIR-V array", |ty| ty.is::<FixedArrayType>() || ty.is::<RuntimeArrayType>());

const OF_FLOATS: TypeConstraint = satisfying("of f16, f32 or f64", |ty| FLOAT.accepts(scalar_of(ty)));
const OF_BF16S: TypeConstraint = satisfying("of bf16", |ty| BF16.accepts(scalar_of(ty)));
const OF_INTEGERS: TypeConstraint = satisfying("of integers", |ty| INTEGER.accepts(scalar_of(ty)));
pub(crate) const FLOAT_MATRIX: TypeConstraint = all_of(&[MATRIX, OF_FLOATS]);
pub(crate) const COOPERATIVE_FLOATS: TypeConstraint = all_of(&[COOPERATIVE_MATRIX, OF_FLOATS]);
pub(crate) const FLOATS_OR_MATRIX: TypeConstraint = one_of(&[FLOATS, COOPERATIVE_FLOATS]);
pub(crate) const INTEGERS_OR_MATRIX: TypeConstraint = one_of(&[INTEGERS, all_of(&[COOPERATIVE_MATRIX, OF_INTEGERS])]);
pub(crate) const CONVERTIBLE_FLOATS: TypeConstraint =
    one_of(&[FLOAT_OR_BF16, DOT_FACTOR, COOPERATIVE_FLOATS, all_of(&[COOPERATIVE_MATRIX, OF_BF16S])]);

pub(crate) const COMPOSITE: TypeConstraint = one_of(&[VECTOR, ARRAY, STRUCT, MATRIX, COOPERATIVE_MATRIX, TENSOR]);
pub(crate) const VALUE: TypeConstraint = satisfying("a type that SPIR-V has", |ty| {
    ty.is_none() || [SCALAR, COMPOSITE, POINTER, IMAGE, SAMPLED_IMAGE].iter().any(|set| set.accepts(ty))
});

pub(crate) fn pointee(ty: Type<'_>) -> Option<Type<'_>> {
    ty.cast().map(PointerType::pointee)
}

pub(crate) fn underlying_image(ty: Type<'_>) -> Option<Type<'_>> {
    Some(*ty.cast::<SampledImageType>()?.image())
}

pub(crate) fn sampled_type(ty: Type<'_>) -> Option<Type<'_>> {
    Some(ty.cast::<SampledImageType>()?.image().element_type())
}
