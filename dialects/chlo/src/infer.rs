//! The result types that the operands and attributes imply.

use marlstone_ir::{
    Arena, ComplexType, DYNAMIC, OperationState, Result, Type, UnrankedTensorType, bail,
    definition::AttributeKind,
    ensure,
    kinds::{I64, I64Array, Typed},
};
use marlstone_stablehlo::{
    infer::{Inferred, attribute, operand, same_elements},
    shapes::{dimensions_of, distinct_dimensions, tensor},
};

/// `places` says where the dimensions of the operand of lower rank go. Without it they are the last.
fn broadcast_type<'c>(one: Type<'c>, other: Type<'c>, places: Option<&[i64]>, element: Type<'c>) -> Result<Type<'c>> {
    let (Some(first), Some(second)) = (one.shape(), other.shape()) else {
        return Ok(UnrankedTensorType::new(element).into());
    };
    let (small, large) = if first.len() < second.len() { (first, second) } else { (second, first) };
    let places = match places.filter(|_| small.len() < large.len()) {
        Some(places) => distinct_dimensions("broadcast_dimensions", places, large.len())?,
        None => (large.len() - small.len()..large.len()).collect(),
    };
    ensure!(places.len() == small.len(), "needs a place for each of {} dimensions", small.len());
    let mut sizes = large.to_vec();
    for (&size, place) in small.iter().zip(places) {
        sizes[place] = match (size, sizes[place]) {
            (1, kept) | (kept, 1) | (DYNAMIC, kept) | (kept, DYNAMIC) => kept,
            (size, same) if size == same => size,
            _ => bail!("cannot broadcast {one} and {other} together"),
        };
    }
    tensor(sizes, element)
}

fn binary<'c>(
    state: &OperationState<'c>,
    element: impl FnOnce(Type<'c>) -> Result<Type<'c>>,
    ir: &Arena<'c>,
) -> Inferred<'c> {
    let lhs = operand(state, 0, ir)?;
    let rhs = operand(state, 1, ir)?;
    same_elements(lhs, rhs)?;
    let places = state.attribute("broadcast_dimensions").and_then(I64Array::decode);
    Ok(vec![broadcast_type(lhs, rhs, places, element(lhs.element_type_or_self())?)?])
}

pub(crate) fn broadcast<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    binary(state, Ok, ir)
}

pub(crate) fn broadcast_complex<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let complex = |part: Type<'c>| {
        ensure!(part.is_float(), "needs floats, not {part}");
        Ok(ComplexType::new(part).into())
    };
    binary(state, complex, ir)
}

pub(crate) fn broadcast_compare<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    binary(state, |_| Ok(Type::i1(ir.context())), ir)
}

pub(crate) fn broadcast_select<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let on_true = operand(state, 1, ir)?;
    let on_false = operand(state, 2, ir)?;
    same_elements(on_true, on_false)?;
    let element = on_true.element_type_or_self();
    let chosen = broadcast_type(on_true, on_false, None, element)?;
    Ok(vec![broadcast_type(operand(state, 0, ir)?, chosen, None, element)?])
}

pub(crate) fn constant_like<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let element =
        attribute::<Typed>(state, "value")?.ty().filter(|ty| marlstone_stablehlo::constraints::ELEMENT.accepts(*ty));
    let Some(element) = element else { bail!("needs a number as its value") };
    Ok(vec![operand(state, 0, ir)?.with_element_type(element)])
}

pub(crate) fn top_k<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let mut values = operand(state, 0, ir)?;
    let count = attribute::<I64>(state, "k")?;
    if values.shape().is_some() {
        let mut dimensions = dimensions_of(values);
        let has_enough = dimensions.pop().is_some_and(|last| last.limit() == DYNAMIC || last.limit() >= count);
        ensure!(count >= 0 && has_enough, "cannot take {count} elements from the last dimension of {values}");
        dimensions.push(count.into());
        values = tensor(dimensions, values.element_type_or_self())?;
    }
    Ok(vec![values, values.with_element_type(Type::i32(ir.context()))])
}
