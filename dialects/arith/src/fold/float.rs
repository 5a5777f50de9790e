//! Folds of float arithmetic. An identity must hold for NaNs and for both zeros.

use marlstone_ir::{ApFloat, rewrite::prelude::*};

use crate::{FastMath, MulFOperation, NegFOperation, fold_floats, matchers::*};

/// Gives the left operand if the right one is neutral, and else computes constants.
fn binary<'c>(
    operation: Operation,
    ir: &Arena<'c>,
    compute: fn(ApFloat, ApFloat) -> ApFloat,
    is_neutral: fn(ApFloat) -> bool,
) -> Option<Folded<'c>> {
    match sides(operation, ir) {
        (lhs, rhs) if rhs.constant_float(ir).is_some_and(is_neutral) => Some(lhs.into()),
        _ => fold_floats(operation, ir, |[a, b]| Some(compute(a, b).to_ap_int())),
    }
}

pub(super) fn negate<'c>(negate: NegFOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let original = input_of::<NegFOperation>(negate.operand(ir), ir);
    original.map(Folded::from).or_else(|| fold_floats(*negate, ir, |[a]| Some((-a).to_ap_int())))
}

pub(super) fn add<'c>(add: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    binary(add, ir, |a, b| a + b, |b| b.is_zero() && b.is_negative())
}

pub(super) fn subtract<'c>(subtract: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    binary(subtract, ir, |a, b| a - b, |b| b.is_zero() && !b.is_negative())
}

pub(super) fn multiply<'c>(multiply: MulFOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let rhs = multiply.rhs(ir);
    if multiply.fastmath(ir).contains(FastMath::NO_NANS | FastMath::NO_SIGNED_ZEROS)
        && rhs.constant_float(ir).is_some_and(ApFloat::is_zero)
    {
        return Some(rhs.into());
    }
    binary(*multiply, ir, |a, b| a * b, |b| b.is_exactly(1.0))
}

pub(super) fn divide<'c>(divide: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    binary(divide, ir, |a, b| a / b, |b| b.is_exactly(1.0))
}

pub(super) fn remainder<'c>(remainder: Operation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    binary(remainder, ir, |a, b| a % b, |_| false)
}

pub(super) fn extremum<'c>(
    operation: Operation,
    ir: &Arena<'c>,
    compute: fn(ApFloat, ApFloat) -> ApFloat,
    never_wins: fn(ApFloat) -> bool,
) -> Option<Folded<'c>> {
    let (lhs, rhs) = sides(operation, ir);
    if lhs == rhs { Some(lhs.into()) } else { binary(operation, ir, compute, never_wins) }
}
