//! Arithmetic that is written once for scalars, vectors and tensors.

use marlstone_arith::{BitcastOperation, CmpFOperation, FloatPredicate, IntegerPredicate, SelectOperation};
use marlstone_ir::rewrite::splat_constant;
use marlstone_ir::{ApInt, IntegerAttribute, OperationView, Type, Value};
use marlstone_lowering::Emitter;
use marlstone_support::editing::dynamics;

/// A value like `model`, whose elements are integers, with `number` in each element.
pub(crate) fn splat(e: &mut Emitter, model: Value, number: i64) -> Value {
    let ty = model.ty(e);
    let element = ty.element_type_or_self();
    let bits = ApInt::from_i64(element.storage_bit_width().unwrap_or(64), number);
    if let Some(constant) = splat_constant(ty, bits.clone()) {
        return e.constant(constant);
    }
    let scalar = e.constant(IntegerAttribute::from_bits(element, bits));
    let operands = [vec![scalar], dynamics(&e.sizes(model))].concat();
    e.yielding::<marlstone_tensor::SplatOperation>(&operands, ty)
}

/// Whether [`splat`] can follow a value of this type.
pub(crate) fn is_ranked(ty: Type) -> bool {
    !ty.is_shaped() || ty.shape().is_some()
}

/// Applies `V` to a value and a number.
pub(crate) fn with_number<V: OperationView>(e: &mut Emitter, value: Value, number: i64) -> Value {
    let number = splat(e, value, number);
    e.apply::<V>(&[value, number])
}

pub(crate) fn compare_with(e: &mut Emitter, predicate: IntegerPredicate, value: Value, number: i64) -> Value {
    let number = splat(e, value, number);
    e.compare(predicate, value, number)
}

pub(crate) fn compare_floats(e: &mut Emitter, predicate: FloatPredicate, lhs: Value, rhs: Value) -> Value {
    CmpFOperation::builder(e.location).predicate(predicate).lhs(lhs).rhs(rhs).build(e).result(e)
}

pub(crate) fn select(e: &mut Emitter, condition: Value, if_true: Value, if_false: Value) -> Value {
    e.apply::<SelectOperation>(&[condition, if_true, if_false])
}

/// Converts by the cast `V` to elements of another type.
pub(crate) fn cast<'c, V: OperationView>(e: &mut Emitter<'_, 'c>, value: Value, element: Type<'c>) -> Value {
    let ty = value.ty(e);
    e.yielding::<V>(&[value], if ty.is_shaped() { ty.with_element_type(element) } else { element })
}

/// Converts by the cast `V` to integers of a width.
pub(crate) fn to_width<V: OperationView>(e: &mut Emitter, value: Value, width: u32) -> Value {
    let element = Type::integer(e.context(), width);
    cast::<V>(e, value, element)
}

/// The bits of floats, as integers.
pub(crate) fn bits_of(e: &mut Emitter, floats: Value) -> Value {
    let width = element_width(floats.ty(e));
    to_width::<BitcastOperation>(e, floats, width)
}

pub(crate) fn element_width(ty: Type) -> u32 {
    ty.element_type_or_self().bit_width().unwrap_or(0)
}
