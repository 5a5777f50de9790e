//! The sets of types that operations take, and the relations between them.

use marlstone_ir::{Type, VectorType, constraints::*, definition::rules::bool_like};
use marlstone_llvm::PointerType;
use marlstone_support::vector_constraints;

pub(crate) const LLVM_TYPE: TypeConstraint = satisfying("a type that LLVM has", marlstone_llvm::is_compatible);
pub(crate) const POINTER: TypeConstraint = satisfying("an !llvm.ptr", |ty| ty.is::<PointerType>());
pub(crate) const MATRIX: TypeConstraint = all_of(&[ANY_MEMREF, rank(2, 2)]);
pub(crate) const VECTOR: TypeConstraint = all_of(&[ANY_VECTOR, rank(1, usize::MAX)]);

const I128: TypeConstraint = exactly("i128", |context| Type::integer(context, 128));
const ELEMENT: TypeConstraint = one_of(&[I8, I16, I32, I64, I128, F16, BF16, F32, F64]);

vector_constraints! {
    pub(crate) SVE_VECTOR = scalable_1d [1 | 2 | 4 | 8 | 16] of ELEMENT;
    pub(crate) PRODUCT_PREDICATE = scalable_1d [2 | 4 | 8 | 16] of I1;
    pub(crate) FACTOR = scalable_1d [2 | 4 | 8 | 16] of (I8 | I16 | BF16 | F16 | F32 | F64);
    pub(crate) HALF_FLOATS = scalable_1d [8] of (F16 | BF16);
    pub(crate) SHORTS = scalable_1d [8] of I16;
    BYTES = scalable_1d [16] of I8;
}

pub(crate) const BYTES_OR_SHORTS: TypeConstraint = one_of(&[BYTES, SHORTS]);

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
