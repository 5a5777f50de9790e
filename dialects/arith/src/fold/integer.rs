//! Folds of integer arithmetic. Division by zero, overflowing division and oversized shifts are left as they are.

use marlstone_ir::{ApInt, rewrite::prelude::*};

use crate::{constants::splat, matchers::*, *};

pub(super) fn add<'c>(add: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(add, ir);
    if rhs.is_zero(ir) {
        return Some(lhs.into());
    }
    let restored = |difference, addend| sides_of::<SubIOperation>(difference, ir).filter(|it| it.1 == addend);
    match restored(lhs, rhs).or_else(|| restored(rhs, lhs)) {
        Some((minuend, _)) => Some(minuend.into()),
        None => fold_bits(add, ir, |[a, b]| Some(a + b)),
    }
}

pub(super) fn subtract<'c>(subtract: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(subtract, ir);
    if lhs == rhs {
        return splat(lhs.ty(ir), 0).map(Folded::from);
    }
    if rhs.is_zero(ir) {
        return Some(lhs.into());
    }
    let remaining = sides_of::<AddIOperation>(lhs, ir).and_then(|addends| other_than(rhs, addends));
    remaining.map(Folded::from).or_else(|| fold_bits(subtract, ir, |[a, b]| Some(a - b)))
}

pub(super) fn multiply<'c>(multiply: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(multiply, ir);
    match rhs.constant_integer(ir) {
        Some(factor) if factor.is_zero() => Some(rhs.into()),
        Some(factor) if factor.is_one() => Some(lhs.into()),
        _ => fold_bits(multiply, ir, |[a, b]| Some(a * b)),
    }
}

pub(super) fn add_extended<'c>(add: AddUIExtendedOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let ((lhs, rhs), flag) = (sides(add, ir), add.overflow(ir).ty(ir));
    if rhs.is_zero(ir) {
        return Some(Folded::Each(vec![lhs.into(), splat(flag, 0)?.into()]));
    }
    let sum = fold_bits(*add, ir, |[a, b]| Some(a + b))?;
    let carry = match sum {
        Folded::Constant(poison) if poison.is::<marlstone_ub::PoisonAttribute>() => poison,
        _ => marlstone_ir::rewrite::map_elements([lhs.constant(ir)?, rhs.constant(ir)?], flag, |[a, b]| {
            Some(ApInt::from_bool(a.overflowing_add(b, false).1))
        })?,
    };
    Some(Folded::Each(vec![sum, carry.into()]))
}

pub(super) fn multiply_extended<'c>(multiply: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(multiply, ir);
    Some(Folded::Each(if rhs.is_zero(ir) {
        vec![rhs.into(), rhs.into()]
    } else if rhs.is_one(ir) && !is_signed {
        vec![lhs.into(), splat(lhs.ty(ir), 0)?.into()]
    } else {
        let high = fold_bits(multiply, ir, |[a, b]| Some(a.mul_high(b, is_signed)))?;
        vec![fold_bits(multiply, ir, |[a, b]| Some(a * b))?, high]
    }))
}

pub(super) fn divide<'c>(divide: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(divide, ir);
    let exact = if is_signed { IntegerOverflow::NO_SIGNED_WRAP } else { IntegerOverflow::NO_UNSIGNED_WRAP };
    let product = lhs.defined_by::<MulIOperation>(ir).filter(|product| product.overflow_flags(ir).contains(exact));
    let factor = product.and_then(|product| other_than(rhs, sides(product, ir)));
    factor.map(Folded::from).or_else(|| quotient(divide, ir, is_signed, ApInt::checked_div))
}

pub(super) fn quotient<'c>(
    divide: Operation,
    ir: &Arena<'c>,
    is_signed: bool,
    compute: fn(&ApInt, &ApInt, bool) -> Option<ApInt>,
) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(divide, ir);
    if rhs.is_one(ir) { Some(lhs.into()) } else { fold_bits(divide, ir, |[a, b]| compute(a, b, is_signed)) }
}

/// mlir-opt leaves a division with the least number on either side as it is, and the output is to be the same.
pub(super) fn signed_ceiling(lhs: &ApInt, rhs: &ApInt, _: bool) -> Option<ApInt> {
    require(lhs.is_zero() || !(lhs.is_signed_min() || rhs.is_signed_min()))?;
    lhs.checked_ceil_div(rhs, true)
}

pub(super) fn remainder<'c>(remainder: Operation, ir: &Arena<'c>, is_signed: bool) -> Option<Folded<'c>> {
    match sides(remainder, ir) {
        (lhs, rhs) if rhs.is_one(ir) => splat(lhs.ty(ir), 0).map(Folded::from),
        _ => fold_bits(remainder, ir, |[a, b]| a.checked_rem(b, is_signed)),
    }
}

/// Whether the divisor is a constant with which no dividend fails.
pub(crate) fn division_is_safe(divide: Operation, ir: &Arena) -> bool {
    let is_unsigned = divide.is::<DivUIOperation>(ir) || divide.is::<CeilDivUIOperation>(ir);
    sides(divide, ir).1.constant_integer(ir).is_some_and(|it| !it.is_zero() && (is_unsigned || !it.is_all_ones()))
}

fn are_complements(lhs: Value, rhs: Value, ir: &Arena) -> bool {
    complement_of(lhs, ir) == Some(rhs) || complement_of(rhs, ir) == Some(lhs)
}

pub(super) fn and<'c>(and: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(and, ir);
    let absorbs = |outer, inner| sides_of::<AndIOperation>(outer, ir).and_then(|it| other_than(inner, it)).is_some();
    if rhs.is_zero(ir) || absorbs(rhs, lhs) {
        Some(rhs.into())
    } else if lhs == rhs || is_all_ones(rhs, ir) || absorbs(lhs, rhs) {
        Some(lhs.into())
    } else if are_complements(lhs, rhs, ir) {
        splat(lhs.ty(ir), 0).map(Folded::from)
    } else {
        fold_bits(and, ir, |[a, b]| Some(a & b))
    }
}

pub(super) fn or<'c>(or: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(or, ir);
    if lhs == rhs || rhs.is_zero(ir) {
        Some(lhs.into())
    } else if is_all_ones(rhs, ir) {
        Some(rhs.into())
    } else if are_complements(lhs, rhs, ir) {
        splat(lhs.ty(ir), -1).map(Folded::from)
    } else {
        fold_bits(or, ir, |[a, b]| Some(a | b))
    }
}

pub(super) fn xor<'c>(xor: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(xor, ir);
    if rhs.is_zero(ir) {
        return Some(lhs.into());
    }
    if lhs == rhs {
        return splat(lhs.ty(ir), 0).map(Folded::from);
    }
    let undone = |inner, mask| other_than(mask, sides_of::<XOrIOperation>(inner, ir)?);
    let restored = undone(lhs, rhs).or_else(|| undone(rhs, lhs));
    restored.map(Folded::from).or_else(|| fold_bits(xor, ir, |[a, b]| Some(a ^ b)))
}

pub(super) fn shift<'c>(shift: Operation, ir: &Arena<'c>, compute: fn(&ApInt, u32) -> ApInt) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(shift, ir);
    if rhs.is_zero(ir) {
        return Some(lhs.into());
    }
    fold_bits(shift, ir, |[bits, amount]| {
        let amount = u32::try_from(amount.to_u64()?).ok()?;
        (amount < bits.width()).then(|| compute(bits, amount))
    })
}

pub(super) fn extremum<'c>(operation: Operation, ir: &Arena<'c>, is_max: bool, is_signed: bool) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(operation, ir);
    let (is_least, is_greatest) = rhs.constant_integer(ir).map_or((false, false), |bound| match is_signed {
        true => (bound.is_signed_min(), bound.is_signed_max()),
        false => (bound.is_zero(), bound.is_all_ones()),
    });
    let (always_wins, never_wins) = if is_max { (is_greatest, is_least) } else { (is_least, is_greatest) };
    match () {
        () if always_wins => Some(rhs.into()),
        () if never_wins || lhs == rhs => Some(lhs.into()),
        () => fold_bits(operation, ir, |[a, b]| {
            Some(if a.compare(b, is_signed).is_gt() == is_max { a } else { b }.clone())
        }),
    }
}
