//! The element types and tensors that the operations take. The `chlo` dialect shares them.

use marlstone_ir::{ComplexType, DYNAMIC, IntegerType, MemRefType, TupleType, Type, definition::prelude::*};
use marlstone_quant::UniformQuantizedType;

use crate::{
    FutureType, TokenType,
    shapes::{bounds_of, sizes_of},
};

fn has_width(ty: Type, widths: &[u32]) -> bool {
    ty.bit_width().is_some_and(|width| widths.contains(&width))
}

fn is_integer(ty: Type) -> bool {
    ty.cast::<IntegerType>().is_some_and(|integer| !integer.is_signed()) && has_width(ty, &[2, 4, 8, 16, 32, 64])
}

fn is_complex(ty: Type) -> bool {
    ty.cast::<ComplexType>().is_some_and(|it| it.element_type().is_float() && has_width(it.element_type(), &[32, 64]))
}

fn quantized(ty: Type<'_>) -> Option<UniformQuantizedType<'_>> {
    let is_storage = |storage: Type| storage.is_signless_integer() && has_width(storage, &[2, 4, 8, 16, 32]);
    ty.cast::<UniformQuantizedType>().filter(|quantized| is_storage(quantized.storage()))
}

fn has_scale_for_each_index(ty: Type) -> bool {
    let Some(quantized) = quantized(ty.element_type_or_self()) else { return true };
    let Some(axis) = quantized.axis() else { return true };
    let size = sizes_of(ty).get(axis as usize);
    size.is_some_and(|&size| size == DYNAMIC || size == quantized.scales().len() as i64)
}

/// A signless integer, which counts as signed, or an unsigned one.
pub const INTEGER: TypeConstraint =
    satisfying("a signless or unsigned integer of 2, 4, 8, 16, 32 or 64 bits", is_integer);
/// A signless integer.
pub(crate) const SIGNED: TypeConstraint =
    satisfying("a signless integer of 2, 4, 8, 16, 32 or 64 bits", |ty| is_integer(ty) && ty.is_signless_integer());
/// A float of a width that StableHLO knows.
pub const FLOAT: TypeConstraint =
    satisfying("a float of 4, 6, 8, 16, 32 or 64 bits", |ty| ty.is_float() && has_width(ty, &[4, 6, 8, 16, 32, 64]));
/// A complex number.
pub const COMPLEX: TypeConstraint = satisfying("`complex<f32>` or `complex<f64>`", is_complex);
/// The parts of a complex number.
pub(crate) const COMPLEX_PART: TypeConstraint =
    satisfying("`f32` or `f64`", |ty| ty.is_float() && has_width(ty, &[32, 64]));
/// Quantized with one scale.
pub const QUANTIZED: TypeConstraint =
    satisfying("a type quantized per tensor", |ty| quantized(ty).is_some_and(UniformQuantizedType::is_per_tensor));
/// Quantized with a scale for each index along an axis.
pub(crate) const PER_AXIS: TypeConstraint =
    satisfying("a type quantized per axis", |ty| quantized(ty).is_some_and(|quantized| quantized.axis().is_some()));
/// What most operations take as an element.
pub const ELEMENT: TypeConstraint = one_of(&[FLOAT, I1, INTEGER, COMPLEX, QUANTIZED]);
/// The same, or quantized per axis.
pub const ANY_ELEMENT: TypeConstraint = one_of(&[ELEMENT, PER_AXIS]);

const SCALES_FIT: TypeConstraint =
    satisfying("with a scale for each index along its quantized axis", has_scale_for_each_index);

pub(crate) const TENSOR: TypeConstraint = ranked_tensor_of(&ELEMENT);
pub(crate) const TENSOR_OR_PER_AXIS: TypeConstraint = all_of(&[ranked_tensor_of(&ANY_ELEMENT), SCALES_FIT]);
pub(crate) const BOOLEANS: TypeConstraint = ranked_tensor_of(&I1);
pub(crate) const INTEGERS: TypeConstraint = ranked_tensor_of(&INTEGER);
pub(crate) const BITS: TypeConstraint = ranked_tensor_of(&one_of(&[I1, INTEGER]));
pub(crate) const FLOATS: TypeConstraint = ranked_tensor_of(&FLOAT);
pub(crate) const REALS: TypeConstraint = ranked_tensor_of(&one_of(&[FLOAT, QUANTIZED]));
pub(crate) const FLOATS_OR_COMPLEX: TypeConstraint = ranked_tensor_of(&one_of(&[FLOAT, COMPLEX]));
pub(crate) const INEXACT: TypeConstraint = ranked_tensor_of(&one_of(&[FLOAT, COMPLEX, QUANTIZED]));
pub(crate) const NUMBERS: TypeConstraint = ranked_tensor_of(&one_of(&[INTEGER, FLOAT, COMPLEX, QUANTIZED]));
pub(crate) const SIGNED_NUMBERS: TypeConstraint = ranked_tensor_of(&one_of(&[SIGNED, FLOAT, COMPLEX, QUANTIZED]));
pub(crate) const QUANTIZED_TENSOR: TypeConstraint =
    all_of(&[ranked_tensor_of(&one_of(&[QUANTIZED, PER_AXIS])), SCALES_FIT]);
pub(crate) const SCALAR: TypeConstraint = rank(0, 0);
pub(crate) const I32_TENSOR: TypeConstraint = ranked_tensor_of(&I32);

/// A size or an index for each dimension of another tensor.
pub(crate) const SIZES: TypeConstraint = all_of(&[ranked_tensor_of(&one_of(&[INDEX, INTEGER])), rank(1, 1)]);
pub(crate) const STATIC_SIZES: TypeConstraint = all_of(&[SIZES, STATIC_SHAPE]);

/// What an operation can make without being told a size.
pub(crate) const STATIC_OR_BOUNDED: TypeConstraint = all_of(&[
    TENSOR_OR_PER_AXIS,
    satisfying("of static shape, but for one dimension with a bound", |ty| {
        let shape = ty.shape().unwrap_or_default();
        let mut dynamic = (0..shape.len()).filter(|&dimension| shape[dimension] == DYNAMIC);
        let is_bounded = |dimension: usize| bounds_of(ty).get(dimension).is_some_and(|&bound| bound != DYNAMIC);
        dynamic.next().is_none_or(is_bounded) && dynamic.next().is_none()
    }),
]);

pub(crate) const TOKEN: TypeConstraint = exactly("`!stablehlo.token`", |context| *TokenType::new(context));
pub(crate) const FUTURE: TypeConstraint = satisfying("a `!stablehlo.future`", |ty| ty.is::<FutureType>());
const BUFFER: TypeConstraint =
    satisfying("a memref", |ty| ty.cast::<MemRefType>().is_some_and(|it| ELEMENT.accepts(it.element_type())));
pub(crate) const TUPLE: TypeConstraint = satisfying("a tuple of tensors, tokens, memrefs and tuples", is_tuple);
pub(crate) const TENSOR_OR_TOKEN: TypeConstraint = one_of(&[TENSOR_OR_PER_AXIS, TOKEN]);
pub(crate) const CARRIED: TypeConstraint = one_of(&[TENSOR_OR_TOKEN, BUFFER]);
pub(crate) const ANY_VALUE: TypeConstraint = one_of(&[CARRIED, TUPLE]);
/// What a custom call or a composite takes.
pub(crate) const FOREIGN_VALUE: TypeConstraint = one_of(&[tensor_of(&ANY_ELEMENT), TOKEN, FUTURE, BUFFER, TUPLE]);

fn is_tuple(ty: Type) -> bool {
    let is_member =
        |member: Type| CARRIED.accepts(member) || member.is_tensor() && member.shape().is_none() || is_tuple(member);
    ty.cast::<TupleType>().is_some_and(|tuple| tuple.types().iter().all(is_member))
}
