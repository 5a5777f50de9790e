//! Composites and constants.

use marlstone_ir::{
    Arena, ArrayAttribute, Attribute, DenseElementsAttribute, FloatAttribute, IntegerAttribute, Operation, Result,
    ShapedType, SparseElementsAttribute, SymbolRefAttribute, SymbolTables, Type, bail, ensure,
};

use super::is_constant;
use crate::{constraints::*, syntax::SPEC_ID, *};

/// The type that a path of constant indices leads to.
pub(crate) fn part_at<'c>(composite: Type<'c>, path: &[i64]) -> Result<Type<'c>> {
    ensure!(!path.is_empty(), "needs at least one index");
    let mut ty = composite;
    for &index in path {
        let is_within = part_count(ty).is_none_or(|count| (0..count).contains(&index));
        let Some(part) = part_type(ty, index).filter(|_| is_within) else { bail!("finds no part {index} in {ty}") };
        ty = part;
    }
    Ok(ty)
}

fn verify_part_at<'c>(composite: Type<'c>, path: &[i64], found: Type<'c>) -> Result<()> {
    let expected = part_at(composite, path)?;
    ensure!(found == expected, "has {found} for a part that is {expected}");
    Ok(())
}

pub(crate) fn extract(extract: CompositeExtractOperation, ir: &Arena) -> Result<()> {
    verify_part_at(extract.composite(ir).ty(ir), &extract.indices(ir), extract.component(ir).ty(ir))
}

pub(crate) fn insert(insert: CompositeInsertOperation, ir: &Arena) -> Result<()> {
    let composite = insert.composite(ir).ty(ir);
    ensure!(insert.result(ir).ty(ir) == composite, "must give its composite's type, {composite}");
    verify_part_at(composite, &insert.indices(ir), insert.object(ir).ty(ir))
}

pub(crate) fn construct(construct: CompositeConstructOperation, ir: &Arena) -> Result<()> {
    let composite = construct.result(ir).ty(ir);
    let mut parts = construct.operand_types(ir);
    // One scalar fills a cooperative matrix.
    let count = if COOPERATIVE_MATRIX.accepts(composite) { Some(1) } else { part_count(composite) };
    if count == Some(parts.len() as i64) {
        return (0..).zip(parts).try_for_each(|(index, part)| verify_part_at(composite, &[index], part));
    }
    ensure!(composite.is_vector(), "cannot build {composite} from {} parts", parts.len());
    let total: i64 = parts.clone().map(component_count).sum();
    let are_components = parts.all(|part| part.element_type_or_self() == scalar_of(composite));
    ensure!(are_components && Some(total) == count, "needs scalars and vectors that add up to {composite}");
    Ok(())
}

pub(crate) fn shuffle(shuffle: VectorShuffleOperation, ir: &Arena) -> Result<()> {
    let components = shuffle.components(ir);
    let length = component_count(shuffle.result(ir).ty(ir));
    ensure!(components.len() as i64 == length, "needs {length} indices, but has {}", components.len());
    let available: i64 = shuffle.operand_types(ir).map(component_count).sum();
    ensure!(components.iter().all(|index| (-1..available).contains(index)), "picks from only {available} components");
    Ok(())
}

fn is_number(value: Attribute) -> bool {
    value.is::<IntegerAttribute>() || value.is::<FloatAttribute>()
}

pub(crate) fn constant(constant: ConstantOperation, ir: &Arena) -> Result<()> {
    let (value, ty) = (constant.value(ir), constant.constant(ir).ty(ir));
    let is_splat = value.cast::<DenseElementsAttribute>().is_some_and(|dense| dense.is_splat());
    ensure!(is_splat || !COOPERATIVE_MATRIX.accepts(ty), "fills a cooperative matrix with one value");
    verify_value(value, ty)
}

fn verify_value<'c>(value: Attribute<'c>, ty: Type<'c>) -> Result<()> {
    if let (Some(elements), Some(array)) = (value.cast::<ArrayAttribute>(), ty.cast::<FixedArrayType>()) {
        return elements.iter().try_for_each(|element| verify_value(element, array.element_type()));
    }
    let is_elements = value.is::<DenseElementsAttribute>() || value.is::<SparseElementsAttribute>();
    let fits = |own: Type<'c>| own == ty || own.cast().is_some_and(|shaped| fills_array(shaped, ty));
    ensure!((is_number(value) || is_elements) && value.ty().is_some_and(fits), "cannot give {value} as {ty}");
    Ok(())
}

/// Whether the elements are as many as the scalars in nested arrays, and of their type.
fn fills_array<'c>(elements: ShapedType<'c>, arrays: Type<'c>) -> bool {
    let mut scalar = arrays;
    let mut count = 1i64;
    while let Some(array) = scalar.cast::<FixedArrayType>() {
        count = count.saturating_mul(array.length());
        scalar = array.element_type();
    }
    scalar != arrays && scalar == elements.element_type() && elements.element_count() == Some(count)
}

fn type_of_value(value: Attribute<'_>) -> Option<Type<'_>> {
    let Some(array) = value.cast::<ArrayAttribute>() else { return value.ty() };
    Some(*FixedArrayType::new(value.context(), array.len() as i64, type_of_value(array.get(0)?)?, None))
}

pub(crate) fn replicate(replicate: EXTConstantCompositeReplicateOperation, ir: &Arena) -> Result<()> {
    let (value, composite) = (replicate.value(ir), replicate.replicated_constant(ir).ty(ir));
    let ty = type_of_value(value);
    let nested = std::iter::successors(part_type(composite, 0), |&part| part_type(part, 0));
    // A structure can hold itself, so the search is bounded.
    let fits = nested.take(marlstone_parser::MAX_NESTING).any(|part| Some(part) == ty);
    ensure!(fits, "cannot fill {composite} with {value}");
    Ok(())
}

pub(crate) fn spec_constant(constant: SpecConstantOperation, ir: &Arena) -> Result<()> {
    let id = constant.attribute(ir, SPEC_ID).and_then(|id| id.cast::<IntegerAttribute>());
    ensure!(id.is_none_or(|id| !id.value().is_negative()), "cannot have a negative id");
    let value = constant.default_value(ir);
    ensure!(is_number(value) && value.ty().is_some_and(|ty| SCALAR.accepts(ty)), "needs a SPIR-V scalar, not {value}");
    Ok(())
}

pub(crate) fn spec_composite(composite: SpecConstantCompositeOperation, ir: &Arena) -> Result<()> {
    let (ty, count) = (composite.r#type(ir), composite.constituents(ir).len() as i64);
    ensure!(COMPOSITE.accepts(ty) && part_count(ty) == Some(count), "cannot build {ty} from {count} constants");
    Ok(())
}

pub(crate) fn spec_replicate(composite: EXTSpecConstantCompositeReplicateOperation, ir: &Arena) -> Result<()> {
    ensure!(COMPOSITE.accepts(composite.r#type(ir)), "needs a composite type, not {}", composite.r#type(ir));
    Ok(())
}

/// The type of a scalar or composite specialization constant.
fn specialized_type<'c>(symbol: Operation, ir: &Arena<'c>) -> Option<Type<'c>> {
    match symbol.cast::<SpecConstantOperation>(ir) {
        Some(scalar) => scalar.default_value(ir).ty(),
        None => Some(symbol.cast::<SpecConstantCompositeOperation>(ir)?.r#type(ir)),
    }
}

fn verify_constituents<'c>(
    user: Operation,
    ir: &Arena<'c>,
    symbols: &mut SymbolTables,
    composite: Type<'c>,
    names: &[SymbolRefAttribute<'c>],
) -> Result<()> {
    for (index, &name) in (0..).zip(names) {
        let Some(ty) = symbols.resolve(ir, user, name).and_then(|symbol| specialized_type(symbol, ir)) else {
            bail!("is made of {name}, which is no specialization constant");
        };
        verify_part_at(composite, &[index], ty)?;
    }
    Ok(())
}

pub(crate) fn constituents(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(composite) = user.cast::<SpecConstantCompositeOperation>(ir) else { return Ok(()) };
    verify_constituents(user, ir, symbols, composite.r#type(ir), &composite.constituents(ir))
}

pub(crate) fn replicated_constituent(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(composite) = user.cast::<EXTSpecConstantCompositeReplicateOperation>(ir) else { return Ok(()) };
    verify_constituents(user, ir, symbols, composite.r#type(ir), &[composite.constituent(ir)])
}

pub(crate) fn reference_of(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(reference) = user.cast::<ReferenceOfOperation>(ir) else { return Ok(()) };
    let (name, ty) = (reference.spec_const(ir), reference.reference(ir).ty(ir));
    let found = symbols.resolve_name(ir, user, name).and_then(|symbol| specialized_type(symbol, ir));
    ensure!(found == Some(ty), "needs @{name} to be a specialization constant of type {ty}");
    Ok(())
}

pub(crate) fn spec_operation(wrapper: SpecConstantOperationOperation, ir: &Arena) -> Result<()> {
    let [wrapped, _] = wrapper.body(ir).operations(ir).collect::<Vec<_>>()[..] else {
        bail!("holds one operation and its yield");
    };
    ensure!(wrapped.interface::<Specializable>(ir).is_some(), "cannot wrap '{}'", wrapped.name(ir));
    for &operand in wrapped.operands(ir) {
        let is_wrapped = operand.defined_by::<SpecConstantOperationOperation>(ir).is_some();
        ensure!(is_wrapped || is_constant(operand, ir), "computes only with constants");
    }
    Ok(())
}
