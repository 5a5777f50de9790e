//! Patterns of `cf.cond_br`.

use marlstone_arith::{ConstantOperation, SelectOperation};
use marlstone_ir::{BoolAttribute, rewrite::prelude::*};
use marlstone_ub::UnreachableOperation;

use super::{Edge, only_entrance};
use crate::CondBranchOperation;

/// With one block on both sides, the condition only chooses its arguments.
pub(super) fn merge_equal_targets(branch: CondBranchOperation, rewriter: &mut Rewriter) -> Matched {
    let [Edge(block, mut values), Edge(other_block, others)] = [0, 1].map(|index| Edge::of(branch, rewriter, index));
    let is_only_predecessor = block.uses(rewriter).all(|entrance| entrance.operation == *branch);
    require(block == other_block && (values == others || is_only_predecessor))?;
    for (value, other) in values.iter_mut().zip(others).filter(|(value, other)| *value != other) {
        let select = SelectOperation::builder(branch.location(rewriter)).condition(branch.condition(rewriter));
        *value = select.true_value(*value).false_value(other).build(rewriter).result(rewriter);
    }
    Edge(block, values).replace(branch, rewriter)
}

/// The only way here has already tested the same condition.
pub(super) fn repeat_decision(branch: CondBranchOperation, rewriter: &mut Rewriter) -> Matched {
    let entrance = only_entrance(branch.parent_block(rewriter)?, rewriter)?;
    let earlier = entrance.operation.cast::<CondBranchOperation>(rewriter)?;
    require(earlier.condition(rewriter) == branch.condition(rewriter))?;
    Edge::of(branch, rewriter, entrance.index).replace(branch, rewriter)
}

/// In a block that only one side leads to, the condition is known.
pub(super) fn propagate_condition(branch: CondBranchOperation, rewriter: &mut Rewriter) -> Matched {
    let (condition, location, mut matched) = (branch.condition(rewriter), branch.location(rewriter), None);
    for (block, is_true) in [(branch.true_dest(rewriter), true), (branch.false_dest(rewriter), false)] {
        // The block is searched, not the condition's users, of which there may be thousands.
        let inside = only_entrance(block, rewriter).into_iter().flat_map(|_| block.operations(rewriter));
        let uses = marlstone_support::uses_by(inside, condition, rewriter);
        if !uses.is_empty() {
            let known = ConstantOperation::create(rewriter, BoolAttribute::new(location.context(), is_true), location);
            uses.into_iter().for_each(|it| it.operation.set_operand(rewriter, it.index, known));
            matched = Some(());
        }
    }
    matched
}

pub(super) fn avoid_unreachable(branch: CondBranchOperation, rewriter: &mut Rewriter) -> Matched {
    let is_unreachable =
        |block: &Block| block.first_operation(rewriter).is_some_and(|it| it.is::<UnreachableOperation>(rewriter));
    let avoided = branch.successors(rewriter).iter().position(is_unreachable)?;
    Edge::of(branch, rewriter, 1 - avoided).replace(branch, rewriter)
}
