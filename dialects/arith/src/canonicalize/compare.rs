//! Patterns of comparisons and of `select`.

use std::cmp::Ordering::{Equal, Greater, Less};

use marlstone_ir::{
    ApFloat, ApInt, BoolAttribute, FloatAttribute, IntegerAttribute, number::Rounding, rewrite::prelude::*,
};

use super::cast::common_extension;
use crate::{IntegerPredicate as P, matchers::*, *};

fn replace_with_comparison(old: Operation, predicate: P, [lhs, rhs]: [Value; 2], rewriter: &mut Rewriter) -> Matched {
    let compare = CmpIOperation::builder(old.location(rewriter)).predicate(predicate).lhs(lhs).rhs(rhs).build(rewriter);
    rewriter.replace_with(old, compare)
}

/// The complement of a comparison is the inverse comparison.
pub(super) fn invert(not: XOrIOperation, rewriter: &mut Rewriter) -> Matched {
    let compare = not.lhs(rewriter).defined_by::<CmpIOperation>(rewriter)?;
    require(not.rhs(rewriter).constant(rewriter)?.cast::<BoolAttribute>()?.value())?;
    replace_with_comparison(*not, compare.predicate(rewriter).inverse(), sides(compare, rewriter).into(), rewriter)
}

pub(super) fn equality_before_extending(compare: CmpIOperation, rewriter: &mut Rewriter) -> Matched {
    let predicate = Some(compare.predicate(rewriter)).filter(|it| matches!(it, P::Equal | P::NotEqual))?;
    replace_with_comparison(*compare, predicate, common_extension(*compare, rewriter)?.1, rewriter)
}

/// Compares an integer that was turned into a float with a constant, as an integer.
pub(super) fn as_integers(compare: CmpFOperation, rewriter: &mut Rewriter) -> Matched {
    let bound = compare.rhs(rewriter).constant(rewriter)?.cast::<FloatAttribute>()?.value();
    let signed = input_of::<SIToFPOperation>(compare.lhs(rewriter), rewriter);
    let x = signed.or_else(|| input_of::<UIToFPOperation>(compare.lhs(rewriter), rewriter))?;
    let (ty, is_signed, location) = (x.ty(rewriter), signed.is_some(), compare.location(rewriter));
    let (bits, precision) = (width(ty), bound.format().precision());
    let range = match is_signed {
        true => [ApInt::signed_min(bits), ApInt::signed_max(bits)],
        false => [ApInt::zero(bits), ApInt::all_ones(bits)],
    };
    let [least, greatest] =
        range.map(|end| ApFloat::from_integer(bound.format(), &end, is_signed, Rounding::NearestEven));
    let is_outside = bound.compare(least.value)? == Less || bound.compare(greatest.value)? == Greater;
    // Only large integers are rounded, and none of those comes near a small bound.
    let is_small = bound.to_f64().abs() < 2_f64.powi(precision as i32);
    require(greatest.is_exact || is_outside || (is_small && greatest.value.is_finite()))?;

    let [below, at, above] = [Less, Equal, Greater].map(|order| compare.predicate(rewriter).holds(Some(order)));
    let whole = bound.to_integer(bits, is_signed, Rounding::TowardZero).filter(|_| !is_outside);
    // An integer that equals the whole part of a fraction lies on the side nearer zero.
    let at = if whole.as_ref().is_some_and(|it| it.is_exact || bound.is_zero()) {
        at
    } else if bound.is_negative() {
        above
    } else {
        below
    };
    let Some(whole) = whole.filter(|_| below != at || at != above) else {
        let always = ConstantOperation::create(rewriter, BoolAttribute::new(location.context(), at), location);
        return rewriter.replace(compare, &[always]);
    };
    let (if_signed, if_unsigned) = match (below, at, above) {
        (false, _, false) => (P::Equal, P::Equal),
        (true, _, true) => (P::NotEqual, P::NotEqual),
        (true, false, false) => (P::SignedLess, P::UnsignedLess),
        (true, true, false) => (P::SignedLessOrEqual, P::UnsignedLessOrEqual),
        (false, false, true) => (P::SignedGreater, P::UnsignedGreater),
        (false, true, true) => (P::SignedGreaterOrEqual, P::UnsignedGreaterOrEqual),
    };
    let whole = ConstantOperation::create(rewriter, IntegerAttribute::from_bits(ty, whole.value), location);
    replace_with_comparison(*compare, if is_signed { if_signed } else { if_unsigned }, [x, whole], rewriter)
}

/// An inner `select` on the same condition is already decided.
pub(super) fn skip_inner_select(select: SelectOperation, rewriter: &mut Rewriter) -> Matched {
    let decided = |position: usize| {
        let inner = select.operands(rewriter)[position].defined_by::<SelectOperation>(rewriter)?;
        (inner != select && inner.condition(rewriter) == select.condition(rewriter))
            .then(|| (position, inner.operands(rewriter)[position]))
    };
    let (position, value) = decided(2).or_else(|| decided(1))?;
    select.set_operand(rewriter, position, value);
    Some(())
}

pub(super) fn select_on_complement(select: SelectOperation, rewriter: &mut Rewriter) -> Matched {
    let condition = complement_of(select.condition(rewriter), rewriter)?;
    let operands = [condition, select.false_value(rewriter), select.true_value(rewriter)];
    select.set_operands(rewriter, &operands);
    Some(())
}

/// A choice between 1 and 0 is the condition or its complement, extended.
pub(super) fn select_as_extension(select: SelectOperation, rewriter: &mut Rewriter) -> Matched {
    let (yes, no, location) = (select.true_value(rewriter), select.false_value(rewriter), select.location(rewriter));
    let (ty, mut flag) = (yes.ty(rewriter), select.condition(rewriter));
    require(ty.is_signless_integer())?;
    if yes.is_zero(rewriter) && no.is_one(rewriter) {
        let one = ConstantOperation::create(rewriter, BoolAttribute::new(location.context(), true), location);
        flag = XOrIOperation::builder(location).lhs(flag).rhs(one).build(rewriter).result(rewriter);
    } else {
        require(yes.is_one(rewriter) && no.is_zero(rewriter))?;
    }
    if !ty.is_bool() {
        flag = ExtUIOperation::builder(location).r#in(flag).out(ty).build(rewriter).out(rewriter);
    }
    rewriter.replace(select, &[flag])
}
