//! Arithmetic on single elements, integer or float alike.

use std::cmp::Ordering;

use marlstone_arith::{self as arith, FloatPredicate, IntegerPredicate};
use marlstone_ir::{OperationView, Type, Value};

use crate::Emitter;
pub(super) use crate::build::signless_type;

pub(super) fn width(ty: Type) -> u32 {
    ty.element_type_or_self().bit_width().unwrap_or(64)
}

pub(super) fn number<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>, value: f64) -> Value {
    if ty.is_float() { e.float(ty, value) } else { e.integer(ty, value as i64) }
}

/// The least and the greatest signed integer of a width.
pub(super) fn limits(width: u32) -> (i64, i64) {
    let least = i64::MIN >> (64 - width.min(64));
    (least, !least)
}

/// Applies `V` to a value and a constant of its type.
pub(super) fn with<V: OperationView>(e: &mut Emitter, value: Value, constant: i64) -> Value {
    let ty = value.ty(e);
    let constant = if ty.is_float() { e.float(ty, constant as f64) } else { e.integer(ty, constant) };
    e.apply::<V>(&[value, constant])
}

pub(super) fn either<Float: OperationView, Integer: OperationView>(e: &mut Emitter, operands: &[Value]) -> Value {
    if operands[0].ty(e).is_float() { e.apply::<Float>(operands) } else { e.apply::<Integer>(operands) }
}

pub(super) fn add(e: &mut Emitter, x: Value, y: Value) -> Value {
    either::<arith::AddFOperation, arith::AddIOperation>(e, &[x, y])
}

pub(super) fn subtract(e: &mut Emitter, x: Value, y: Value) -> Value {
    either::<arith::SubFOperation, arith::SubIOperation>(e, &[x, y])
}

pub(super) fn multiply(e: &mut Emitter, x: Value, y: Value) -> Value {
    either::<arith::MulFOperation, arith::MulIOperation>(e, &[x, y])
}

pub(super) fn maximum(e: &mut Emitter, x: Value, y: Value, ignores_nan: bool) -> Value {
    match ignores_nan {
        true => either::<arith::MaxNumFOperation, arith::MaxSIOperation>(e, &[x, y]),
        false => either::<arith::MaximumFOperation, arith::MaxSIOperation>(e, &[x, y]),
    }
}

pub(super) fn minimum(e: &mut Emitter, x: Value, y: Value, ignores_nan: bool) -> Value {
    match ignores_nan {
        true => either::<arith::MinNumFOperation, arith::MinSIOperation>(e, &[x, y]),
        false => either::<arith::MinimumFOperation, arith::MinSIOperation>(e, &[x, y]),
    }
}

/// What every value is at least, or at most. With NaNs ignored it is NaN, which only NaNs leave standing.
pub(super) fn extreme<'c>(e: &mut Emitter<'_, 'c>, ty: Type<'c>, is_least: bool, ignores_nan: bool) -> Value {
    let (least, most) = limits(width(ty));
    match (ty.is_float(), is_least) {
        (true, _) if ignores_nan => e.float(ty, f64::NAN),
        (true, _) => e.float(ty, if is_least { f64::NEG_INFINITY } else { f64::INFINITY }),
        (false, _) => e.integer(ty, if is_least { least } else { most }),
    }
}

pub(super) fn clamp(e: &mut Emitter, value: Value, (least, most): (i64, i64)) -> Value {
    let raised = with::<arith::MaxSIOperation>(e, value, least);
    with::<arith::MinSIOperation>(e, raised, most)
}

pub(super) fn select(e: &mut Emitter, condition: Value, x: Value, y: Value) -> Value {
    e.apply::<arith::SelectOperation>(&[condition, x, y])
}

pub(super) fn compare(
    e: &mut Emitter,
    (float, integer): (FloatPredicate, IntegerPredicate),
    x: Value,
    y: Value,
) -> Value {
    if !x.ty(e).is_float() {
        return e.compare(integer, x, y);
    }
    arith::CmpFOperation::builder(e.location).predicate(float).lhs(x).rhs(y).build(e).result(e)
}

pub(super) const GREATER: (FloatPredicate, IntegerPredicate) =
    (FloatPredicate::OrderedGreater, IntegerPredicate::SignedGreater);
pub(super) const NOT_LESS: (FloatPredicate, IntegerPredicate) =
    (FloatPredicate::OrderedGreaterOrEqual, IntegerPredicate::SignedGreaterOrEqual);
pub(super) const EQUAL: (FloatPredicate, IntegerPredicate) = (FloatPredicate::OrderedEqual, IntegerPredicate::Equal);
pub(super) const UNEQUAL: (FloatPredicate, IntegerPredicate) =
    (FloatPredicate::UnorderedNotEqual, IntegerPredicate::NotEqual);

pub(super) fn compare_with(
    e: &mut Emitter,
    predicates: (FloatPredicate, IntegerPredicate),
    x: Value,
    constant: i64,
) -> Value {
    let constant = number(e, x.ty(e), constant as f64);
    compare(e, predicates, x, constant)
}

pub(super) fn signless(e: &mut Emitter, value: Value) -> Value {
    e.relabel(value, signless_type(value.ty(e)))
}

/// Makes a number wider or narrower, or an index of an integer and back.
pub(super) fn resize<'c>(e: &mut Emitter<'_, 'c>, value: Value, to: Type<'c>, is_signed: bool) -> Value {
    let from = value.ty(e);
    match (width(from).cmp(&width(to)), to.is_float()) {
        _ if from == to => value,
        _ if from.is_index() || to.is_index() => e.yielding::<arith::IndexCastOperation>(&[value], to),
        (Ordering::Less, true) => e.yielding::<arith::ExtFOperation>(&[value], to),
        (Ordering::Greater, true) => e.yielding::<arith::TruncFOperation>(&[value], to),
        (Ordering::Equal, true) => {
            let wide = e.yielding::<arith::ExtFOperation>(&[value], Type::f32(e.context()));
            e.yielding::<arith::TruncFOperation>(&[wide], to)
        }
        (Ordering::Less, false) if is_signed => e.yielding::<arith::ExtSIOperation>(&[value], to),
        (Ordering::Less, false) => e.yielding::<arith::ExtUIOperation>(&[value], to),
        (_, false) => e.yielding::<arith::TruncIOperation>(&[value], to),
    }
}

/// An index, or any other integer, as a float.
pub(super) fn to_float<'c>(e: &mut Emitter<'_, 'c>, value: Value, ty: Type<'c>) -> Value {
    let integer = if value.ty(e).is_index() { resize(e, value, Type::i32(e.context()), true) } else { value };
    e.yielding::<arith::SIToFPOperation>(&[integer], ty)
}
