//! Small questions about values.

use marlstone_ir::{Arena, IntegerAttribute, Traits, Type, Value};

/// The type of each value.
pub fn types_of<'c>(values: &[Value], ir: &Arena<'c>) -> impl ExactSizeIterator<Item = Type<'c>> + Clone {
    values.iter().map(|value| value.ty(ir))
}

/// The integer that `value` is, if a constant operation of any dialect defines it.
pub fn constant_integer(value: Value, ir: &Arena) -> Option<i64> {
    let constant = value.defining_operation(ir).filter(|operation| operation.has(ir, Traits::ConstantLike))?;
    Some(constant.attribute(ir, "value")?.cast::<IntegerAttribute>()?.to_i64())
}

/// The shape of a value's type, which is empty for a scalar and for an unranked type.
pub fn shape_of<'c>(value: Value, ir: &Arena<'c>) -> &'c [i64] {
    value.ty(ir).shape().unwrap_or_default()
}
