//! The result types that an operation's operands and attributes imply. Each function also checks all that it relies on,
//! so most are their operation's whole verifier.

pub(crate) mod algebra;
pub(crate) mod indexing;
pub(crate) mod layout;

use marlstone_ir::{
    Arena, ComplexType, DYNAMIC, DenseElementsAttribute, IntegerType, OperationState, Result, TupleType, Type, Value,
    bail,
    definition::AttributeKind,
    ensure,
    kinds::{Elements, I32},
};
use marlstone_quant::UniformQuantizedType;

use crate::{
    FutureType, RngDistribution, TokenType,
    shapes::{are_compatible, are_compatible_elements, have_compatible_shapes, most_specific, sizes_of, tensor},
};

/// What every function here gives.
pub type Inferred<'c> = Result<Vec<Type<'c>>>;

/// A splat can claim more sizes than memory holds.
const MOST_DIMENSIONS: usize = 1 << 16;

/// The types of the operands.
pub fn operand_types<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(state.operands().iter().map(|operand| operand.ty(ir)).collect())
}

/// The type of one operand.
pub fn operand<'c>(state: &OperationState<'c>, index: usize, ir: &Arena<'c>) -> Result<Type<'c>> {
    match state.operands().get(index) {
        Some(operand) => Ok(operand.ty(ir)),
        None => bail!("needs at least {} operands", index + 1),
    }
}

/// The value of an attribute that the operation must have.
pub fn attribute<'c, K: AttributeKind>(state: &OperationState<'c>, name: &str) -> Result<K::Value<'c>> {
    match state.attribute(name).and_then(K::decode) {
        Some(value) => Ok(value),
        None => bail!("needs {} as its `{name}`", K::RULE.summary),
    }
}

/// The integers of a small tensor, if a constant operation defines it.
pub(crate) fn constant_integers(value: Value, ir: &Arena) -> Option<Vec<i64>> {
    let elements = value.constant(ir)?.cast::<DenseElementsAttribute>()?;
    Some(elements.i64s().filter(|integers| integers.len() <= MOST_DIMENSIONS)?.collect())
}

/// Checks that all types are compatible with the first, and gives the most specific.
pub fn common_type<'c>(types: &[Type<'c>]) -> Result<Type<'c>> {
    ensure!(!types.is_empty(), "needs an operand");
    for &ty in &types[1..] {
        ensure!(are_compatible(types[0], ty), "needs {} and {ty} to be compatible", types[0]);
    }
    most_specific(types)
}

/// The most specific of the operands' types.
pub fn same_type<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(vec![common_type(&operand_types(state, ir)?)?])
}

/// Booleans in the operands' shape.
pub fn booleans<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(vec![common_type(&operand_types(state, ir)?)?.with_element_type(Type::i1(ir.context()))])
}

/// The type of a complex number's parts, or any other type itself.
pub fn part_of(element: Type<'_>) -> Type<'_> {
    element.cast::<ComplexType>().map_or(element, ComplexType::element_type)
}

pub(crate) fn real_part<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    Ok(vec![ty.with_element_type(part_of(ty.element_type_or_self()))])
}

pub(crate) fn complex<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let parts = common_type(&operand_types(state, ir)?)?;
    ensure!(parts.element_type_or_self().is_float(), "needs floats, not {parts}");
    Ok(vec![parts.with_element_type(ComplexType::new(parts.element_type_or_self()))])
}

pub(crate) fn dequantized<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let Some(quantized) = ty.element_type_or_self().cast::<UniformQuantizedType>() else {
        bail!("needs quantized numbers, not {ty}");
    };
    Ok(vec![ty.with_element_type(quantized.expressed())])
}

/// Checks that a tensor is a scalar, or has the shape of another.
fn scalar_or_like(ty: Type, model: Type) -> Result<()> {
    ensure!(
        sizes_of(ty).is_empty() || have_compatible_shapes(ty, model),
        "needs {ty} to be a scalar or in the shape of {model}"
    );
    Ok(())
}

/// Checks that two tensors have the same elements, but for the parameters of quantization.
pub fn same_elements(one: Type, other: Type) -> Result<()> {
    let is_same = are_compatible_elements(one.element_type_or_self(), other.element_type_or_self());
    ensure!(is_same, "needs {one} and {other} to have the same element type");
    Ok(())
}

pub(crate) fn clamp<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 1, ir)?;
    for bound in [operand(state, 0, ir)?, operand(state, 2, ir)?] {
        scalar_or_like(bound, ty)?;
        same_elements(bound, ty)?;
    }
    Ok(vec![ty])
}

pub(crate) fn select<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = common_type(&[operand(state, 1, ir)?, operand(state, 2, ir)?])?;
    scalar_or_like(operand(state, 0, ir)?, ty)?;
    Ok(vec![ty])
}

/// The type of the `value`.
pub fn constant<'c>(state: &OperationState<'c>, _: &Arena<'c>) -> Inferred<'c> {
    Ok(attribute::<Elements>(state, "value")?.ty().into_iter().collect())
}

pub(crate) fn tuple<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(vec![TupleType::new(ir.context(), operand_types(state, ir)?).into()])
}

pub(crate) fn tuple_element<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let ty = operand(state, 0, ir)?;
    let index = attribute::<I32>(state, "index")?;
    match ty.cast::<TupleType>().and_then(|tuple| tuple.types().iter().nth(usize::try_from(index).ok()?)) {
        Some(member) => Ok(vec![member]),
        None => bail!("asks for member {index}, which {ty} lacks"),
    }
}

pub(crate) fn token<'c>(_: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(vec![*TokenType::new(ir.context())])
}

pub(crate) fn process_number<'c>(_: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(vec![tensor([0; 0], IntegerType::unsigned(ir.context(), 32).into())?])
}

pub(crate) fn future_values<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    Ok(operand(state, 0, ir)?.cast::<FutureType>().map(FutureType::types).unwrap_or_default())
}

pub(crate) fn random<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Inferred<'c> {
    let element = common_type(&[operand(state, 0, ir)?, operand(state, 1, ir)?])?.element_type_or_self();
    let is_normal = attribute::<RngDistribution>(state, "rng_distribution")? == RngDistribution::Normal;
    ensure!(!is_normal || element.is_float(), "can draw only floats from a normal distribution, not {element}");
    let rank = sizes_of(operand(state, 2, ir)?).first().and_then(|&rank| usize::try_from(rank).ok());
    let Some(rank) = rank.filter(|&rank| rank <= MOST_DIMENSIONS) else { bail!("needs a short list of sizes") };
    let sizes = constant_integers(state.operands()[2], ir).unwrap_or_else(|| vec![DYNAMIC; rank]);
    Ok(vec![tensor(sizes, element)?])
}
