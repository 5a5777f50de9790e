//! The sets of types that operations take.

use marlstone_ir::{FloatFormat, Type, constraints::*};
use marlstone_support::vector_constraints;
pub(crate) use marlstone_support::vectors::SHAPED_VECTOR;

use crate::types::*;

macro_rules! floats {
    ($($name:ident = $summary:literal, $($format:ident)|+;)*) => {$(
        pub(crate) const $name: TypeConstraint =
            satisfying($summary, |ty| matches!(ty.float_format(), Some($(FloatFormat::$format)|+)));
    )*};
}

floats! {
    F4 = "f4E2M1FN", F4E2M1FN;
    F6 = "a 6-bit float", F6E2M3FN | F6E3M2FN;
    F8 = "f8E4M3FN or f8E5M2", F8E4M3FN | F8E5M2;
    F8_FNUZ = "f8E4M3FNUZ or f8E5M2FNUZ", F8E4M3FNUZ | F8E5M2FNUZ;
    POWER_OF_TWO = "f8E8M0FNU", F8E8M0FNU;
    SCALE = "f8E8M0FNU or f8E4M3FN", F8E8M0FNU | F8E4M3FN;
    HALF = "f16 or bf16", F16 | BF16;
    WIDE = "f16, bf16 or f32", F16 | BF16 | F32;
}

const ANY_F8: TypeConstraint = one_of(&[F8, F8_FNUZ]);
const SMALL: TypeConstraint = one_of(&[F4, F6, F8]);
const WORD: TypeConstraint = one_of(&[F32, I32]);
const BYTE: TypeConstraint = one_of(&[I8, ANY_F8]);
const ANY_I4: TypeConstraint = satisfying("a 4-bit integer", |ty| ty.is_integer() && ty.bit_width() == Some(4));
const ANY_I8: TypeConstraint = satisfying("an 8-bit integer", |ty| ty.is_integer() && ty.bit_width() == Some(8));
const NUMBER: TypeConstraint = one_of(&[SIGNLESS_INTEGER, ANY_FLOAT]);
const FIXED: TypeConstraint = satisfying("not scalable", |ty| !ty.is_scalable_vector());

pub(crate) const I14: TypeConstraint = exactly("i14", |context| Type::integer(context, 14));
pub(crate) const LANE_VALUE: TypeConstraint = one_of(&[NUMBER, all_of(&[vector_of(&NUMBER), rank(1, 1), FIXED])]);
pub(crate) const ATOMIC_ADDEND: TypeConstraint = one_of(&[F32, HALF_PAIR]);

pub(crate) const PACKED_F8: TypeConstraint = one_of(&[ANY_F8, UP_TO_FOUR_ANY_F8]);
pub(crate) const ONE_OR_TWO_F32: TypeConstraint = one_of(&[F32, F32_PAIR]);
pub(crate) const SMALL_WORD: TypeConstraint = one_of(&[FOUR_F8, EIGHT_F4]);
pub(crate) const PARTIAL_SMALL_WORD: TypeConstraint = one_of(&[UP_TO_FOUR_F8, UP_TO_EIGHT_F4]);
pub(crate) const FOUR_SCALES_IN_A_ROW: TypeConstraint = all_of(&[FOUR_SCALES, rank(1, 1)]);
pub(crate) const SMALL_MATRIX_PART: TypeConstraint = all_of(&[one_of(&[EIGHT_F4, EIGHT_F8, SIXTEEN_F6]), rank(1, 1)]);
pub(crate) const WIDE_MATRIX_PART: TypeConstraint = all_of(&[EIGHT_OR_SIXTEEN_WIDE, rank(1, 1)]);

vector_constraints! {
    pub(crate) F8_WORD = fixed [4] of ANY_F8;
    pub(crate) WIDE_PAIR = fixed [2] of WIDE;
    pub(crate) ONE_OR_TWO_WIDE = any [1 | 2] of WIDE;
    HALF_PAIR = any [2] of HALF;
    F32_PAIR = fixed [2] of F32;
    FOUR_F8 = fixed [4] of F8;
    FOUR_SCALES = fixed [4] of POWER_OF_TWO;
    EIGHT_F4 = fixed [8] of F4;
    EIGHT_F8 = fixed [8] of F8;
    SIXTEEN_F6 = fixed [16] of F6;
    EIGHT_OR_SIXTEEN_WIDE = fixed [8 | 16] of WIDE;
    UP_TO_FOUR_ANY_F8 = any [1..=4] of ANY_F8;
    UP_TO_FOUR_F8 = any [1..=4] of F8;
    UP_TO_EIGHT_F4 = any [1..=8] of F4;
}

pub(crate) const MFMA_FACTOR: TypeConstraint =
    one_of(&[F32, F64, I32, I64, TWO_F32, MFMA_F16, MFMA_BF16, MFMA_I8, MFMA_F8, SCALED_MFMA_FACTOR]);
pub(crate) const MFMA_ACCUMULATOR: TypeConstraint = one_of(&[F64, MFMA_WORDS, FOUR_F64]);
pub(crate) const MFMA_SCALES: TypeConstraint = one_of(&[POWER_OF_TWO, FOUR_SCALES]);
pub(crate) const SPARSE_FACTOR: TypeConstraint = one_of(&[SPARSE_HALVES, SPARSE_BYTES]);
pub(crate) const DENSE_FACTOR: TypeConstraint = one_of(&[DENSE_HALVES, DENSE_BYTES]);
pub(crate) const SPARSE_INDICES: TypeConstraint = one_of(&[FOUR_I8, TWO_I16]);

vector_constraints! {
    pub(crate) SCALED_MFMA_FACTOR = any [32] of SMALL;
    pub(crate) SCALED_MFMA_ACCUMULATOR = any [4 | 16] of F32;
    pub(crate) SPARSE_ACCUMULATOR = any [4 | 16] of WORD;
    pub(crate) FOUR_I8 = fixed [4] of I8;
    pub(crate) TWO_I16 = fixed [2] of I16;
    TWO_F32 = any [2] of F32;
    FOUR_F64 = any [4] of F64;
    MFMA_F16 = any [4 | 8] of F16;
    MFMA_BF16 = any [2 | 4 | 8] of BF16;
    MFMA_I8 = any [4 | 8 | 16] of I8;
    MFMA_F8 = any [8] of ANY_F8;
    MFMA_WORDS = any [4 | 16 | 32] of WORD;
    SPARSE_HALVES = any [4 | 8] of HALF;
    SPARSE_BYTES = any [8 | 16] of BYTE;
    DENSE_HALVES = any [8 | 16] of HALF;
    DENSE_BYTES = any [16 | 32] of BYTE;
}

pub(crate) const WMMA_FACTOR: TypeConstraint = one_of(&[TWO_F32, WMMA_HALVES, WMMA_F8, WMMA_I8, WMMA_I4]);
pub(crate) const WMMA_ACCUMULATOR: TypeConstraint = one_of(&[WMMA_WORDS, WMMA_HALVES]);
pub(crate) const SCALED_WMMA_FACTOR: TypeConstraint = one_of(&[SCALED_WMMA_SMALL, SCALED_WMMA_F4]);

vector_constraints! {
    pub(crate) SCALED_WMMA_ACCUMULATOR = any [8 | 16] of F32;
    pub(crate) WMMA_SCALES = any [4 | 8] of SCALE;
    WMMA_HALVES = any [4 | 8 | 16] of HALF;
    WMMA_WORDS = any [4 | 8] of WORD;
    WMMA_F8 = any [4 | 8 | 32 | 64] of F8;
    WMMA_I8 = any [4 | 8 | 16 | 32] of ANY_I8;
    WMMA_I4 = any [4 | 8 | 16] of ANY_I4;
    SCALED_WMMA_SMALL = any [64] of SMALL;
    SCALED_WMMA_F4 = any [128] of F4;
}

pub(crate) const TILE_BASE: TypeConstraint = satisfying("an !amdgpu.tdm_base", |ty| ty.is::<TileBaseType>());
pub(crate) const GATHER_BASE: TypeConstraint = satisfying("an !amdgpu.tdm_gather_base", |ty| ty.is::<GatherBaseType>());
pub(crate) const DESCRIPTOR: TypeConstraint =
    exactly("!amdgpu.tdm_descriptor", |context| *TransferDescriptorType::new(context));
pub(crate) const ROW_INDICES: TypeConstraint = one_of(&[WIDE_ROW_INDICES, NARROW_ROW_INDICES]);

vector_constraints! {
    pub(crate) WORKGROUP_MASK = exactly 16 of i1;
    WIDE_ROW_INDICES = any [1..=8] of I32;
    NARROW_ROW_INDICES = any [1..=16] of I16;
}
