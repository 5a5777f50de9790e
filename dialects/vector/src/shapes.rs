//! Vector types that follow from others.

use marlstone_ir::{
    Arena, ComplexType, Context, DenseArrayAttribute, OperationState, Result, Type, Value, VectorType, bail,
};

/// A size, and whether the hardware's scale multiplies it.
pub(crate) type Dimension = (i64, bool);

/// A scalar has none.
pub(crate) fn dimensions(ty: Type) -> Vec<Dimension> {
    let Some(vector) = ty.cast::<VectorType>() else { return Vec::new() };
    let scalable = vector.scalable_dimensions().iter().copied().chain(std::iter::repeat(false));
    vector.shape().iter().copied().zip(scalable).collect()
}

pub(crate) fn dimensions_of(value: Value, ir: &Arena) -> Vec<Dimension> {
    dimensions(value.ty(ir))
}

pub(crate) fn vector<'c>(dimensions: &[Dimension], element: Type<'c>) -> Type<'c> {
    let (shape, scalable): (Vec<_>, Vec<_>) = dimensions.iter().copied().unzip();
    VectorType::scalable(&shape, &scalable, element).into()
}

pub(crate) fn vector_or_scalar<'c>(dimensions: &[Dimension], element: Type<'c>) -> Type<'c> {
    if dimensions.is_empty() { element } else { vector(dimensions, element) }
}

pub(crate) fn mask<'c>(dimensions: &[Dimension], context: &'c Context) -> Type<'c> {
    vector(dimensions, Type::i1(context))
}

/// The number of bits in a scalar, under the default data layout.
pub(crate) fn bits(element: Type) -> i128 {
    match element.cast::<ComplexType>() {
        Some(complex) => 2 * bits(complex.element_type()),
        None => element.bit_width().unwrap_or(64).into(),
    }
}

pub(crate) fn interleaved(ty: Type<'_>) -> Option<Type<'_>> {
    let mut dimensions = dimensions(ty);
    let (size, is_scalable) = dimensions.pop().unwrap_or((1, false));
    dimensions.push((size.checked_mul(2)?, is_scalable));
    ty.is_vector().then(|| vector(&dimensions, ty.element_type_or_self()))
}

pub(crate) fn deinterleaved(ty: Type<'_>) -> Option<Type<'_>> {
    let mut dimensions = dimensions(ty);
    dimensions.last_mut().filter(|(size, _)| size % 2 == 0)?.0 /= 2;
    Some(vector(&dimensions, ty.element_type_or_self()))
}

/// What is left of `source` once `count` leading dimensions are indexed.
pub(crate) fn extracted(source: Type<'_>, count: usize) -> Type<'_> {
    vector_or_scalar(dimensions(source).get(count..).unwrap_or_default(), source.element_type_or_self())
}

pub(crate) fn shuffled(first: Type<'_>, length: usize) -> Type<'_> {
    let inner = dimensions(first).into_iter().skip(1);
    vector(&[(length as i64, false)].into_iter().chain(inner).collect::<Vec<_>>(), first.element_type_or_self())
}

/// The type of the first operand, and the length of an array attribute.
fn source_and_count<'c>(state: &OperationState<'c>, ir: &Arena<'c>, list: &str) -> Result<(Type<'c>, usize)> {
    let count = state.attribute(list).and_then(|list| list.cast::<DenseArrayAttribute>());
    match state.operands().first().map(|source| source.ty(ir)) {
        Some(source) if source.is_vector() => Ok((source, count.map_or(0, |list| list.len()))),
        _ => bail!("needs a vector"),
    }
}

pub(crate) fn infer_extract<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    source_and_count(state, ir, "static_position").map(|(source, count)| vec![extracted(source, count)])
}

pub(crate) fn infer_shuffle<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    source_and_count(state, ir, "mask").map(|(source, count)| vec![shuffled(source, count)])
}

/// Each element is a result, so a short text could otherwise ask for any amount of memory.
const MAX_ELEMENT_RESULTS: i64 = 1 << 20;

pub(crate) fn infer_to_elements<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let source = state.operands().first().and_then(|source| source.ty(ir).cast::<VectorType>());
    match source.and_then(|source| Some((source.element_type(), source.element_count()?))) {
        Some((element, count @ 0..=MAX_ELEMENT_RESULTS)) => Ok(vec![element; count as usize]),
        _ => bail!("needs a vector of at most {MAX_ELEMENT_RESULTS} elements"),
    }
}
