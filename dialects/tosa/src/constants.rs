//! Operands that are known at compile time.

use marlstone_ir::{Arena, DenseElementsAttribute, Traits, Value};

use crate::ConstShapeOperation;

/// The elements of `value`, if a constant operation of any dialect defines it.
pub(crate) fn constant_elements<'c>(value: Value, ir: &Arena<'c>) -> Option<DenseElementsAttribute<'c>> {
    let constant = value.defining_operation(ir).filter(|operation| operation.has(ir, Traits::ConstantLike))?;
    constant.attribute(ir, "values").or_else(|| constant.attribute(ir, "value"))?.cast()
}

/// The sizes in a `!tosa.shape`, if `tosa.const_shape` defines it.
pub fn constant_shape(value: Value, ir: &Arena) -> Option<Vec<i64>> {
    /// A splat can claim more sizes than memory holds.
    const MAX_RANK: usize = 1 << 16;
    let sizes = value.defined_by::<ConstShapeOperation>(ir)?.values(ir);
    Some(sizes.i64s().filter(|sizes| sizes.len() <= MAX_RANK)?.collect())
}
