//! Result types that follow from the operands.

use marlstone_ir::{
    Arena, Attribute, DYNAMIC, MemRefType, OperationDefinition, OperationState, Result, StridedLayoutAttribute, Type,
    bail, definition::AttributeKind, kinds::Index,
};

use crate::*;

fn source<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<(Type<'c>, SparseTensorEncodingAttribute<'c>)> {
    let ty = state.operands().first().map(|tensor| tensor.ty(ir));
    let Some(found) = ty.zip(ty.and_then(SparseTensorEncodingAttribute::of)) else { bail!("needs a sparse tensor") };
    Ok(found)
}

/// The shape and the element type of the buffer that an operation of this kind exposes.
pub(crate) fn buffer_parts<'c>(
    kind: &OperationDefinition,
    tensor: Type<'c>,
    encoding: SparseTensorEncodingAttribute<'c>,
) -> (Vec<i64>, Type<'c>) {
    let mut shape = encoding.level_shape(tensor.shape().unwrap_or_default());
    shape.truncate(encoding.levels().iter().take_while(|level| level.format == LevelFormat::Batch).count());
    shape.push(DYNAMIC);
    let element = match kind {
        _ if kind == ToValuesOperation::definition() => tensor.element_type_or_self(),
        _ if kind == ToPositionsOperation::definition() => encoding.position_type(),
        _ => encoding.coordinate_type(),
    };
    (shape, element)
}

pub(crate) fn buffer<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let (tensor, encoding) = source(state, ir)?;
    let (shape, element) = buffer_parts(state.definition(), tensor, encoding);
    let level = state
        .attribute("level")
        .and_then(Index::decode)
        .filter(|_| state.definition() == ToCoordinatesOperation::definition());
    let is_interleaved = level.zip(encoding.shared_buffer_start()).is_some_and(|(level, start)| level >= start as i64);
    let layout = is_interleaved
        .then(|| Attribute::from(StridedLayoutAttribute::new(ir.context(), DYNAMIC, &vec![DYNAMIC; shape.len()])));
    Ok(vec![*MemRefType::new(&shape, element, layout, None)])
}

pub(crate) fn extract_iter_space<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let [start, end] = ["loLvl", "hiLvl"].map(|name| state.attribute(name).and_then(Index::decode).unwrap_or(0));
    Ok(vec![*IterationSpaceType::new(ir.context(), source(state, ir)?.1, start, end)])
}
