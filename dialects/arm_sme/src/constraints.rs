//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*, definition::rules::bool_like};
use marlstone_llvm::PointerType;
use marlstone_support::{sized_vector, vectors::SCALABLE_VECTOR};

pub(crate) const LLVM_TYPE: TypeConstraint = satisfying("a type that LLVM has", marlstone_llvm::is_compatible);
pub(crate) const POINTER: TypeConstraint = satisfying("an !llvm.ptr", |ty| ty.is::<PointerType>());
pub(crate) const MATRIX: TypeConstraint = all_of(&[ANY_MEMREF, rank(2, 2)]);
pub(crate) const VECTOR: TypeConstraint = all_of(&[ANY_VECTOR, rank(1, usize::MAX)]);

const I128: TypeConstraint = exactly("i128", |context| Type::integer(context, 128));
const ELEMENT: TypeConstraint = one_of(&[I8, I16, I32, I64, I128, F16, BF16, F32, F64]);
const REGISTER: TypeConstraint = all_of(&[SCALABLE_VECTOR, rank(1, 1)]);
pub(crate) const SVE_VECTOR: TypeConstraint = sized_vector!(REGISTER, ELEMENT, 1 | 2 | 4 | 8 | 16);
pub(crate) const PRODUCT_PREDICATE: TypeConstraint = sized_vector!(REGISTER, I1, 2 | 4 | 8 | 16);
pub(crate) const FACTOR: TypeConstraint =
    sized_vector!(REGISTER, one_of(&[I8, I16, BF16, F16, F32, F64]), 2 | 4 | 8 | 16);
pub(crate) const HALF_FLOATS: TypeConstraint = sized_vector!(REGISTER, one_of(&[F16, BF16]), 8);
pub(crate) const SHORTS: TypeConstraint = sized_vector!(REGISTER, I16, 8);
pub(crate) const BYTES_OR_SHORTS: TypeConstraint = one_of(&[sized_vector!(REGISTER, I8, 16), SHORTS]);

pub(crate) const TILE: TypeConstraint = satisfying("a scalable square whose rows are 128 bits", is_tile);
pub(crate) const F32_TILE: TypeConstraint = containing(&TILE, &F32);
pub(crate) const I32_TILE: TypeConstraint = containing(&TILE, &I32);
pub(crate) const INTEGER_TILE: TypeConstraint = containing(&TILE, &one_of(&[I32, I64]));

fn is_tile(ty: Type) -> bool {
    let Some(tile) = ty.cast::<VectorType>().filter(|tile| ELEMENT.accepts(tile.element_type())) else { return false };
    let side = tile.element_type().bit_width().map_or(0, |width| 128 / i64::from(width));
    tile.shape() == [side, side] && tile.scalable_dimensions() == [true, true]
}

pub(crate) fn slice(tile: Type<'_>) -> Option<Type<'_>> {
    let tile = tile.cast::<VectorType>()?;
    Some(VectorType::scalable(tile.shape().get(1..)?, tile.scalable_dimensions().get(1..)?, tile.element_type()).into())
}

pub(crate) fn slice_mask(tile: Type<'_>) -> Option<Type<'_>> {
    bool_like(slice(tile)?)
}

pub(crate) fn square(vector: Type<'_>) -> Option<Type<'_>> {
    let vector = vector.cast::<VectorType>()?;
    let side = *vector.shape().first()?;
    Some(VectorType::scalable(&[side, side], &[true, true], vector.element_type()).into())
}
