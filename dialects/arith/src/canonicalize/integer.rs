//! Patterns of integer arithmetic. An overflow flag survives only where the new operation cannot overflow either.

use marlstone_ir::{ApInt, IntegerAttribute, rewrite::prelude::*};

use crate::{constants::splat, matchers::*, *};

#[inline]
fn scalar<'c>(value: Value, ir: &Arena<'c>) -> Option<&'c ApInt> {
    Some(value.constant(ir)?.cast::<IntegerAttribute>()?.value())
}

fn replace_with_sum(
    old: Operation,
    (lhs, rhs): (Value, Value),
    flags: IntegerOverflow,
    rewriter: &mut Rewriter,
) -> Matched {
    let sum = AddIOperation::builder(old.location(rewriter)).lhs(lhs).rhs(rhs).overflow_flags(flags).build(rewriter);
    rewriter.replace_with(old, sum)
}

fn replace_with_difference(
    old: Operation,
    (lhs, rhs): (Value, Value),
    flags: IntegerOverflow,
    rewriter: &mut Rewriter,
) -> Matched {
    let difference =
        SubIOperation::builder(old.location(rewriter)).lhs(lhs).rhs(rhs).overflow_flags(flags).build(rewriter);
    rewriter.replace_with(old, difference)
}

/// An addition or subtraction of a variable and a constant.
#[derive(Clone, Copy)]
enum Offset {
    /// `x + c`
    Plus,
    /// `x - c`
    Minus,
    /// `c - x`
    From,
}

#[inline]
fn as_offset<'c>(operation: Operation, ir: &Arena<'c>) -> Option<(Offset, Value, &'c ApInt)> {
    let is_sum = operation.is::<AddIOperation>(ir);
    let (lhs, rhs) = (is_sum || operation.is::<SubIOperation>(ir)).then(|| sides(operation, ir))?;
    match scalar(rhs, ir) {
        Some(constant) => Some((if is_sum { Offset::Plus } else { Offset::Minus }, lhs, constant)),
        None => Some((Offset::From, rhs, scalar(lhs, ir).filter(|_| !is_sum)?)),
    }
}

/// The two constants of a chain such as `(x + a) - b` become one.
pub(super) fn merge_offsets(outer: Operation, rewriter: &mut Rewriter) -> Matched {
    use Offset::{From, Minus, Plus};
    let (second, between, b) = as_offset(outer, rewriter)?;
    let inner = between.defining_operation(rewriter)?;
    let (first, x, a) = as_offset(inner, rewriter)?;
    let (add, subtract): (fn(_, _, _) -> _, fn(_, _, _) -> _) = (ApInt::overflowing_add, ApInt::overflowing_sub);
    let (merged, combine, left, right) = match (first, second) {
        (Plus, Plus) => (Plus, add, a, b),
        (Plus, Minus) => (Plus, subtract, a, b),
        (Minus, Plus) | (From, From) => (Plus, subtract, b, a),
        (Minus, Minus) => (Minus, add, a, b),
        (From, Plus) | (Minus, From) => (From, add, a, b),
        (From, Minus) => (From, subtract, a, b),
        (Plus, From) => (From, subtract, b, a),
    };
    let promised = [inner, outer].map(|operation| overflow_flags(operation, rewriter));
    let flags = flags_where(|flag, is_signed| {
        promised.iter().all(|it| it.contains(flag)) && !combine(left, right, is_signed).1
    });
    let constant = IntegerAttribute::from_bits(x.ty(rewriter), combine(left, right, false).0);
    let location = outer.location(rewriter);
    let constant = ConstantOperation::create(rewriter, constant, location);
    match merged {
        Plus => replace_with_sum(outer, (x, constant), flags, rewriter),
        Minus => replace_with_difference(outer, (x, constant), flags, rewriter),
        From => replace_with_difference(outer, (constant, x), flags, rewriter),
    }
}

/// `x + y * -1` is `x - y`.
pub(super) fn add_negated(add: Operation, rewriter: &mut Rewriter) -> Matched {
    let (lhs, rhs) = sides(add, rewriter);
    let negated =
        |value| sides_of::<MulIOperation>(value, rewriter).filter(|it| is_all_ones(it.1, rewriter)).map(|it| it.0);
    let operands = negated(rhs).map(|y| (lhs, y)).or_else(|| Some((rhs, negated(lhs)?)))?;
    replace_with_difference(add, operands, IntegerOverflow::NONE, rewriter)
}

/// `(x - y) - x` is `0 - y`.
pub(super) fn subtract_minuend(outer: SubIOperation, rewriter: &mut Rewriter) -> Matched {
    let inner = outer.lhs(rewriter).defined_by::<SubIOperation>(rewriter)?;
    let (x, y) = sides(inner, rewriter);
    require(x == outer.rhs(rewriter))?;
    let flags = flags_where(|flag, _| [inner, outer].iter().all(|it| it.overflow_flags(rewriter).contains(flag)));
    let (zero, location) = (splat(x.ty(rewriter), 0)?, outer.location(rewriter));
    let zero = ConstantOperation::create(rewriter, zero, location);
    replace_with_difference(*outer, (zero, y), flags, rewriter)
}

/// `(x * a) * b` is `x * (a * b)`.
pub(super) fn merge_factors(outer: MulIOperation, rewriter: &mut Rewriter) -> Matched {
    let b = scalar(outer.rhs(rewriter), rewriter)?;
    let inner = outer.lhs(rewriter).defined_by::<MulIOperation>(rewriter)?;
    let (x, a, location) = (inner.lhs(rewriter), scalar(inner.rhs(rewriter), rewriter)?, outer.location(rewriter));
    let promised = [inner, outer].map(|operation| operation.overflow_flags(rewriter));
    let flags = flags_where(|flag, is_signed| {
        promised.iter().all(|it| it.contains(flag)) && !a.overflowing_mul(b, is_signed).1
    });
    let factor = IntegerAttribute::from_bits(x.ty(rewriter), a * b);
    let factor = ConstantOperation::create(rewriter, factor, location);
    let product = MulIOperation::builder(location).lhs(x).rhs(factor).overflow_flags(flags).build(rewriter);
    rewriter.replace_with(outer, product)
}

pub(super) fn drop_carry(add: AddUIExtendedOperation, rewriter: &mut Rewriter) -> Matched {
    require(!add.overflow(rewriter).is_used(rewriter))?;
    let (lhs, rhs) = sides(add, rewriter);
    let sum = AddIOperation::builder(add.location(rewriter)).lhs(lhs).rhs(rhs).build(rewriter).result(rewriter);
    rewriter.replace(add, &[sum, sum])
}

pub(super) fn drop_high_half(multiply: Operation, rewriter: &mut Rewriter) -> Matched {
    require(!multiply.results(rewriter)[1].is_used(rewriter))?;
    let (lhs, rhs) = sides(multiply, rewriter);
    let low = MulIOperation::builder(multiply.location(rewriter)).lhs(lhs).rhs(rhs).build(rewriter).result(rewriter);
    rewriter.replace(multiply, &[low, low])
}

/// The high half of `x * 1` repeats the sign of `x`. In one bit, 1 means -1.
pub(super) fn multiply_extended_by_one(multiply: MulSIExtendedOperation, rewriter: &mut Rewriter) -> Matched {
    let ((x, one), location) = (sides(multiply, rewriter), multiply.location(rewriter));
    let ty = x.ty(rewriter);
    require(one.is_one(rewriter) && width(ty) > 1 && !ty.element_type_or_self().is_index())?;
    let zero = ConstantOperation::create(rewriter, splat(ty, 0)?, location);
    let sign =
        CmpIOperation::builder(location).predicate(IntegerPredicate::SignedLess).lhs(x).rhs(zero).build(rewriter);
    let high = ExtSIOperation::builder(location).r#in(sign.result(rewriter)).out(ty).build(rewriter).out(rewriter);
    rewriter.replace(multiply, &[x, high])
}
