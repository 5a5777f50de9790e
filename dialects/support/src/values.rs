//! Small questions about values.

use marlstone_ir::{Arena, IntegerAttribute, Operation, Traits, Type, Use, Value};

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

/// Where these operations use a value, the last use first.
pub fn uses_by(users: impl Iterator<Item = Operation>, value: Value, ir: &Arena) -> Vec<Use> {
    let mut uses = Vec::new();
    for operation in users {
        let operands = operation.operands(ir).iter().enumerate();
        uses.extend(operands.filter(|it| *it.1 == value).map(|(index, _)| Use { operation, index }));
    }
    uses.reverse();
    uses
}
