//! The dialect's types, and the sets of types that its operations take.

use marlstone_ir::{FloatFormat, Type, UnrankedTensorType};
use marlstone_parser::prelude::*;
use marlstone_quant::Storage;

types! {
    /// An 8-bit integer of a micro-scaled block, read as a fraction with 6 bits after the point.
    type MxInt8 = "tosa.mxint8" {}

    /// A list of `rank` sizes that is known at compile time.
    type Shape = "tosa.shape" {
        parameters { rank: NonNegative<I32> }
        syntax: format("`<` $rank `>`"),
    }
}

pub(crate) fn shape_rank(ty: Type) -> Option<i64> {
    ty.cast::<ShapeType>().map(ShapeType::rank)
}

pub(crate) const SHAPE: TypeConstraint = satisfying("a !tosa.shape", |ty| ty.is::<ShapeType>());
pub(crate) const SHAPE_2: TypeConstraint = satisfying("!tosa.shape<2>", |ty| shape_rank(ty) == Some(2));
pub(crate) const SHAPE_4: TypeConstraint = satisfying("!tosa.shape<4>", |ty| shape_rank(ty) == Some(4));

pub(crate) const I48: TypeConstraint = exactly("i48", |context| Type::integer(context, 48));
const INTEGER: TypeConstraint =
    satisfying("a signless or unsigned integer", |ty| ty.is_integer() && !ty.is_signed_integer());
const PLAIN_NUMBER: TypeConstraint = one_of(&[INTEGER, ANY_FLOAT]);
const NUMBER: TypeConstraint = satisfying("a number", |ty| {
    let is_quantized = || matches!(Storage::of(ty).and_then(|storage| storage.ty.bit_width()), Some(4 | 8 | 16 | 32));
    PLAIN_NUMBER.accepts(ty) || is_quantized() || ty.is::<MxInt8Type>()
});
const BLOCK_ELEMENT: TypeConstraint = satisfying("a micro-scaling format", |ty| {
    use FloatFormat::*;
    matches!(ty.float_format(), Some(F8E4M3FN | F8E5M2 | F4E2M1FN | F6E2M3FN | F6E3M2FN)) || ty.is::<MxInt8Type>()
});
const BLOCK_SCALE: TypeConstraint = exactly("f8E8M0FNU", |context| Type::float(context, FloatFormat::F8E8M0FNU));

const FILLED: TypeConstraint = satisfying("a tensor without empty dimensions", |ty| {
    ty.is_tensor() && !ty.shape().unwrap_or_default().contains(&0)
});
const SINGLE: TypeConstraint =
    satisfying("a tensor of shape 1", |ty| ty.is_tensor() && ty.shape().is_none_or(|shape| shape == [1]));
const UNRANKED: TypeConstraint = satisfying("unranked", |ty| ty.is::<UnrankedTensorType>());
const RANK_3: TypeConstraint = one_of(&[rank(3, 3), UNRANKED]);
const NOT_RANK_0: TypeConstraint = one_of(&[rank(1, usize::MAX), UNRANKED]);

pub(crate) const TENSOR: TypeConstraint = containing(&FILLED, &NUMBER);
pub(crate) const BOOL_TENSOR: TypeConstraint = containing(&FILLED, &I1);
pub(crate) const FLOAT_TENSOR: TypeConstraint = containing(&FILLED, &ANY_FLOAT);
pub(crate) const WIDE_INTEGER_TENSOR: TypeConstraint = containing(&FILLED, &one_of(&[I32, I64]));
pub(crate) const TENSOR_WITH_AXES: TypeConstraint = all_of(&[TENSOR, NOT_RANK_0]);
pub(crate) const TENSOR_1D: TypeConstraint = all_of(&[TENSOR, one_of(&[rank(1, 1), UNRANKED])]);
pub(crate) const TENSOR_3D: TypeConstraint = all_of(&[TENSOR, RANK_3]);
pub(crate) const TENSOR_4D: TypeConstraint = all_of(&[TENSOR, one_of(&[rank(4, 4), UNRANKED])]);
pub(crate) const TENSOR_5D: TypeConstraint = all_of(&[TENSOR, one_of(&[rank(5, 5), UNRANKED])]);
pub(crate) const INDICES: TypeConstraint =
    one_of(&[all_of(&[WIDE_INTEGER_TENSOR, rank(2, 2)]), all_of(&[TENSOR, UNRANKED])]);
pub(crate) const MULTIPLIERS: TypeConstraint = all_of(&[tensor_of(&one_of(&[I16, I32])), rank(1, 1)]);
pub(crate) const SHIFTS: TypeConstraint = all_of(&[tensor_of(&I8), rank(1, 1)]);

pub(crate) const ZERO_POINT: TypeConstraint = containing(&SINGLE, &PLAIN_NUMBER);
pub(crate) const SCALAR: TypeConstraint = one_of(&[all_of(&[containing(&SINGLE, &NUMBER), rank(1, 1)]), ZERO_POINT]);
pub(crate) const SCALAR_I8: TypeConstraint = containing(&SINGLE, &I8);
pub(crate) const SCALAR_I32: TypeConstraint = containing(&SINGLE, &I32);

pub(crate) const BLOCK_DATA: TypeConstraint = all_of(&[containing(&FILLED, &BLOCK_ELEMENT), NOT_RANK_0]);
pub(crate) const BLOCK_SCALES: TypeConstraint = all_of(&[containing(&FILLED, &BLOCK_SCALE), NOT_RANK_0]);
pub(crate) const BLOCK_DATA_3D: TypeConstraint = all_of(&[BLOCK_DATA, RANK_3]);
pub(crate) const BLOCK_SCALES_3D: TypeConstraint = all_of(&[BLOCK_SCALES, RANK_3]);

const CONTAINER: TypeConstraint = one_of(&[FILLED, all_of(&[ANY_VECTOR, rank(1, usize::MAX)])]);
pub(crate) const INTEGERS: TypeConstraint = one_of(&[INTEGER, containing(&CONTAINER, &INTEGER)]);
pub(crate) const BYTES: TypeConstraint = one_of(&[I8, containing(&CONTAINER, &I8)]);
