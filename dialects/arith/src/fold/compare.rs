//! Folds of comparisons and of `select`.

use marlstone_ir::{
    ApInt, BoolAttribute, FloatAttribute,
    rewrite::{map_elements, prelude::*},
};
use marlstone_ub::PoisonOperation;

use crate::{constants::splat, matchers::*, *};

pub(super) fn integers<'c>(compare: CmpIOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let ((lhs, rhs), predicate, ty) = (sides(compare, ir), compare.predicate(ir), compare.result(ir).ty(ir));
    if lhs == rhs {
        let any = ApInt::zero(1);
        return splat(ty, predicate.holds(&any, &any).into()).map(Folded::from);
    }
    if predicate == IntegerPredicate::NotEqual && rhs.is_zero(ir) {
        let flag = extension(lhs, ir).map_or(lhs, |(_, source)| source);
        if flag.ty(ir) == ty {
            return Some(flag.into());
        }
    }
    if predicate == IntegerPredicate::Equal && rhs.is_one(ir) && lhs.ty(ir) == ty {
        return Some(lhs.into());
    }
    if lhs.constant(ir).is_some() && rhs.constant(ir).is_none() {
        compare.set_predicate(ir, predicate.swapped());
        compare.set_operands(ir, &[rhs, lhs]);
        return Some(Folded::InPlace);
    }
    lhs.constant(ir)?.ty()?;
    fold_bits(*compare, ir, |[a, b]| Some(ApInt::from_bool(predicate.holds(a, b))))
}

pub(super) fn floats<'c>(compare: CmpFOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let scalar = |value: Value| Some(value.constant(ir)?.cast::<FloatAttribute>()?.value());
    let order = match (scalar(compare.lhs(ir)), scalar(compare.rhs(ir))) {
        (Some(lhs), Some(rhs)) => lhs.compare(rhs),
        (Some(known), None) | (None, Some(known)) if known.is_nan() => None,
        _ => return None,
    };
    Some(BoolAttribute::new(ir.context(), compare.predicate(ir).holds(order)).into())
}

pub(super) fn select<'c>(select: SelectOperation, ir: &Arena<'c>) -> Option<Folded<'c>> {
    let (condition, yes, no) = (select.condition(ir), select.true_value(ir), select.false_value(ir));
    let is_poison = |value: Value| value.defined_by::<PoisonOperation>(ir).is_some();
    if yes == no || condition.is_one(ir) {
        return Some(yes.into());
    }
    if condition.is_zero(ir) || is_poison(yes) {
        return Some(no.into());
    }
    if is_poison(no) {
        return Some(yes.into());
    }
    if yes.ty(ir).is_bool() && yes.is_one(ir) && no.is_zero(ir) {
        return Some(condition.into());
    }
    if let Some(compare) = condition.defined_by::<CmpIOperation>(ir)
        && other_than(yes, sides(compare, ir)) == Some(no)
    {
        match compare.predicate(ir) {
            IntegerPredicate::Equal => return Some(no.into()),
            IntegerPredicate::NotEqual => return Some(yes.into()),
            _ => {}
        }
    }
    let constants = [condition.constant(ir)?, yes.constant(ir)?, no.constant(ir)?];
    map_elements(constants, yes.ty(ir), |[flag, yes, no]| Some(if flag.is_zero() { no } else { yes }.clone()))
        .map(Folded::from)
}
