//! Patterns of one `scf.if`.

use marlstone_arith::{SelectOperation, XOrIOperation};
use marlstone_ir::rewrite::prelude::*;

use super::{boolean, is_inside, terminator_of};
use crate::IfOperation;

/// The `c` of `xori c, true`.
pub(super) fn complement_of(condition: Value, ir: &Arena) -> Option<Value> {
    condition.defined_by::<XOrIOperation>(ir).filter(|not| not.rhs(ir).is_one(ir)).map(|not| not.lhs(ir))
}

/// For each result, what the two branches yield.
fn yields(branch: IfOperation, ir: &Arena) -> Vec<(Value, Value, Value)> {
    let yielded = |region, index| terminator_of(region, ir).operands(ir)[index];
    let results = branch.results(ir).iter().enumerate();
    results
        .map(|(at, &result)| (result, yielded(branch.then_region(ir), at), yielded(branch.else_region(ir), at)))
        .collect()
}

pub(super) fn swap_on_complement<'c>(branch: IfOperation, ir: &mut Arena<'c>) -> Option<Folded<'c>> {
    let (then, otherwise) = (branch.then_region(ir), branch.else_region(ir));
    let (condition, first, second) =
        (complement_of(branch.condition(ir), ir)?, then.entry_block(ir)?, otherwise.entry_block(ir)?);
    branch.set_condition(ir, condition);
    then.insert_block(ir, second, None);
    otherwise.insert_block(ir, first, None);
    Some(Folded::InPlace)
}

/// Inside each branch the condition is known.
pub(super) fn propagate_condition(branch: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let (condition, location, mut matched) = (branch.condition(rewriter), branch.location(rewriter), None);
    require(condition.constant(rewriter).is_none())?;
    for (region, is_true) in [(branch.then_region(rewriter), true), (branch.else_region(rewriter), false)] {
        // The region is searched, not the condition's users, of which there may be thousands.
        let uses = marlstone_support::uses_by(region.walk(rewriter), condition, rewriter);
        if !uses.is_empty() {
            let known = boolean(is_true, location, rewriter);
            uses.into_iter().for_each(|it| it.operation.set_operand(rewriter, it.index, known));
            matched = Some(());
        }
    }
    matched
}

/// A result that only chooses between values from outside needs no branch.
pub(super) fn yields_to_selects(branch: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let (condition, location, mut matched) = (branch.condition(rewriter), branch.location(rewriter), None);
    for (result, yes, no) in yields(branch, rewriter) {
        if result.is_used(rewriter) && !is_inside(yes, branch, rewriter) && !is_inside(no, branch, rewriter) {
            let select = SelectOperation::builder(location).condition(condition).true_value(yes).false_value(no);
            let chosen = if yes == no { yes } else { select.build(rewriter).result(rewriter) };
            result.replace_all_uses_with(rewriter, chosen);
            matched = Some(());
        }
    }
    matched
}

pub(super) fn drop_empty_else(branch: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let otherwise = branch.else_region(rewriter);
    require(branch.results(rewriter).is_empty() && otherwise.operations(rewriter).take(2).count() == 1)?;
    otherwise.clear(rewriter);
    let condition = branch.condition(rewriter);
    let changed = rewriter.recreate(branch, &[condition], &[]);
    rewriter.replace_with(branch, changed)
}

pub(super) fn decide(branch: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let is_false = branch.condition(rewriter).constant_integer(rewriter)?.is_zero();
    let taken = branch.regions(rewriter)[usize::from(is_false)];
    if taken.is_empty(rewriter) { rewriter.erase(branch) } else { rewriter.replace_with_region(branch, taken, &[]) }
}

/// A result that is true in one branch and false in the other is the condition or its complement.
pub(super) fn yields_to_condition(branch: IfOperation, rewriter: &mut Rewriter) -> Matched {
    let (mut condition, location) = (branch.condition(rewriter), branch.location(rewriter));
    let (result, yes, _) = yields(branch, rewriter).into_iter().find(|&(result, yes, no)| {
        let differ = yes.constant_integer(rewriter).zip(no.constant_integer(rewriter)).is_some_and(|(a, b)| a != b);
        result.is_used(rewriter) && result.ty(rewriter).is_bool() && differ
    })?;
    if yes.is_zero(rewriter) {
        let one = boolean(true, location, rewriter);
        condition = XOrIOperation::builder(location).lhs(condition).rhs(one).build(rewriter).result(rewriter);
    }
    result.replace_all_uses_with(rewriter, condition);
    Some(())
}
