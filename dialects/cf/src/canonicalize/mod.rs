//! The canonicalization patterns.

mod conditional;
mod switch;

use marlstone_ir::rewrite::prelude::*;
pub(crate) use switch::{set_switch_operands, taken_case};

use crate::operations::*;

pub(crate) static PATTERNS: &[Attachment] = patterns! {
    AssertOperation => [drop_true_assertion],
    BranchOperation => [merge_with_successor, skip_forwarders],
    CondBranchOperation => [
        decide,
        skip_forwarders,
        conditional::merge_equal_targets,
        conditional::repeat_decision,
        conditional::propagate_condition,
        conditional::avoid_unreachable,
    ],
    SwitchOperation => [switch::drop_default_cases, decide, skip_forwarders, switch::repeat_decision],
};

/// A successor, and the values passed to it.
#[derive(Clone, PartialEq)]
struct Edge(Block, Vec<Value>);

impl Edge {
    fn of(branch: impl Into<Operation>, ir: &Arena, index: usize) -> Self {
        let branch = branch.into();
        Self(branch.successors(ir)[index], branch.successor_operands(ir, index).unwrap_or_default().to_vec())
    }

    /// Where the edge leads on to, if its block does nothing but branch.
    fn forwarded(&self, ir: &Arena) -> Option<Self> {
        let only_branch = |block: Block| block.first_operation(ir)?.cast::<BranchOperation>(ir);
        let branch = only_branch(self.0)?;
        require(self.0.arguments(ir).iter().all(|argument| argument.users(ir).all(|user| user == *branch)))?;
        // Blocks that only branch in a circle have no end to skip to.
        let mut seen = std::collections::HashSet::new();
        let mut chain = std::iter::successors(Some(self.0), |&block| Some(only_branch(block)?.dest(ir)));
        require(chain.all(|block| seen.insert(block)))?;
        let mut mapping = Mapping::new();
        mapping.insert_all(self.0.arguments(ir), &self.1);
        Some(Self(branch.dest(ir), branch.dest_operands(ir).iter().map(|&value| mapping.value(value)).collect()))
    }

    fn replace(&self, old: impl Into<Operation>, rewriter: &mut Rewriter) -> Matched {
        let old = old.into();
        BranchOperation::builder(old.location(rewriter)).dest_operands(&self.1).dest(self.0).build(rewriter);
        rewriter.erase(old)
    }
}

/// The one branch to a block, if there is exactly one.
fn only_entrance(block: Block, ir: &Arena) -> Option<marlstone_ir::Use> {
    let mut entrances = block.uses(ir);
    entrances.next().filter(|_| entrances.next().is_none())
}

fn drop_true_assertion(assert: AssertOperation, rewriter: &mut Rewriter) -> Matched {
    require(assert.arg(rewriter).is_one(rewriter))?;
    rewriter.erase(assert)
}

fn merge_with_successor(branch: BranchOperation, rewriter: &mut Rewriter) -> Matched {
    let (block, Edge(successor, values)) = (branch.parent_block(rewriter)?, Edge::of(branch, rewriter, 0));
    require(successor != block && only_entrance(successor, rewriter).is_some())?;
    rewriter.erase(branch);
    rewriter.inline_block(successor, InsertionPoint::End(block), &values);
    Some(())
}

fn skip_forwarders(branch: Operation, rewriter: &mut Rewriter) -> Matched {
    let mut matched = None;
    for index in 0..branch.successors(rewriter).len() {
        if let Some(Edge(block, values)) = Edge::of(branch, rewriter, index).forwarded(rewriter) {
            branch.set_successor(rewriter, index, block);
            branch.set_successor_operands(rewriter, index, &values);
            matched = Some(());
        }
    }
    matched
}

/// A branch on a constant goes one way.
fn decide(branch: Operation, rewriter: &mut Rewriter) -> Matched {
    let choose = branch.interface::<marlstone_ir::interfaces::TakenSuccessor>(rewriter)?.0;
    let taken = choose(branch, rewriter, branch.operands(rewriter)[0].constant(rewriter)?)?;
    Edge::of(branch, rewriter, taken).replace(branch, rewriter)
}
