//! Result types that follow from the operands.

use marlstone_ir::{AffineMapAttribute, Arena, Diagnostic, MemRefType, OperationState, Result, Type, Value, bail};

use crate::layout;

pub(crate) fn ranked<'c>(value: Value, ir: &Arena<'c>) -> Result<MemRefType<'c>> {
    let ty = value.ty(ir);
    ty.cast().ok_or_else(|| Diagnostic::error(format_args!("needs a ranked memref, not {ty}")))
}

pub(crate) fn distinct_objects<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    Ok(state.operands().iter().map(|operand| operand.ty(ir)).collect())
}

pub(crate) fn extract_strided_metadata<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let &[source] = state.operands() else { bail!("needs one operand") };
    Ok(metadata_types(ranked(source, ir)?))
}

/// The allocation, the offset, and a size and a stride for each dimension.
pub(crate) fn metadata_types(source: MemRefType<'_>) -> Vec<Type<'_>> {
    let mut types = vec![Type::index(source.context()); 2 + 2 * source.rank()];
    types[0] = MemRefType::new(&[], source.element_type(), None, source.memory_space()).into();
    types
}

pub(crate) fn transpose<'c>(state: &OperationState<'c>, ir: &Arena<'c>) -> Result<Vec<Type<'c>>> {
    let permutation = state.attribute("permutation").and_then(|map| map.cast::<AffineMapAttribute>());
    let (&[source], Some(permutation)) = (state.operands(), permutation) else {
        bail!("needs one operand and a permutation");
    };
    match layout::transposed_type(ranked(source, ir)?, permutation.map()) {
        Some(result) => Ok(vec![result.into()]),
        None => bail!("needs a strided memref and a permutation of its dimensions"),
    }
}
