//! Shapes that the folds and patterns look for.

use marlstone_ir::{Arena, Operation, OperationView, Type, Value};

use crate::{ExtSIOperation, ExtUIOperation, IntegerOverflow, XOrIOperation};

/// The operands of a binary operation.
#[inline]
pub(crate) fn sides(operation: impl Into<Operation>, ir: &Arena) -> (Value, Value) {
    let operands = operation.into().operands(ir);
    (operands[0], operands[1])
}

/// The operands of the binary operation of kind `V` that defines a value.
#[inline]
pub(crate) fn sides_of<V: OperationView>(value: Value, ir: &Arena) -> Option<(Value, Value)> {
    value.defined_by::<V>(ir).map(|operation| sides(operation, ir))
}

/// The operand of the unary operation of kind `V` that defines a value.
pub(crate) fn input_of<V: OperationView>(value: Value, ir: &Arena) -> Option<Value> {
    value.defined_by::<V>(ir).map(|operation| operation.into().operands(ir)[0])
}

/// Of a pair that holds `known`, the other one.
pub(crate) fn other_than(known: Value, (lhs, rhs): (Value, Value)) -> Option<Value> {
    if rhs == known { Some(lhs) } else { (lhs == known).then_some(rhs) }
}

/// The `extsi` or `extui` that defines a value, and its operand.
pub(crate) fn extension(value: Value, ir: &Arena) -> Option<(Operation, Value)> {
    let is_extension = |operation: &Operation| operation.is::<ExtSIOperation>(ir) || operation.is::<ExtUIOperation>(ir);
    value.defining_operation(ir).filter(is_extension).map(|operation| (operation, operation.operands(ir)[0]))
}

pub(crate) fn is_all_ones(value: Value, ir: &Arena) -> bool {
    value.constant_integer(ir).is_some_and(|bits| bits.is_all_ones())
}

/// The `x` of `xori x, -1`.
pub(crate) fn complement_of(value: Value, ir: &Arena) -> Option<Value> {
    sides_of::<XOrIOperation>(value, ir).filter(|&(_, mask)| is_all_ones(mask, ir)).map(|(input, _)| input)
}

/// The width of a scalar or of each element. An `index` counts as 64 bits.
pub(crate) fn width(ty: Type) -> u32 {
    ty.element_type_or_self().storage_bit_width().unwrap_or(0)
}

/// The flags of an operation whose only attribute they are.
#[inline]
pub(crate) fn overflow_flags(operation: Operation, ir: &Arena) -> IntegerOverflow {
    let decode = <IntegerOverflow as marlstone_ir::definition::AttributeKind>::decode;
    operation.stored_property(ir, 0).and_then(decode).unwrap_or(IntegerOverflow::NONE)
}

/// The flags for which `holds(flag, is_signed)`.
pub(crate) fn flags_where(holds: impl Fn(IntegerOverflow, bool) -> bool) -> IntegerOverflow {
    let flags = [(IntegerOverflow::NO_SIGNED_WRAP, true), (IntegerOverflow::NO_UNSIGNED_WRAP, false)];
    flags
        .into_iter()
        .filter(|&(flag, is_signed)| holds(flag, is_signed))
        .fold(IntegerOverflow::NONE, |all, it| all | it.0)
}
