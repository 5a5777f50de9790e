//! The canonicalization patterns.

mod conditional;
mod switch;

use marlstone_ir::rewrite::prelude::*;
pub(crate) use switch::taken_case;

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

    fn all(branch: Operation, ir: &Arena) -> Vec<Self> {
        let edges = branch.successors(ir).iter().zip(branch.operands_by_successor(ir));
        edges.map(|(&block, values)| Self(block, values.to_vec())).collect()
    }

    /// Where the edge leads on to, if its block does nothing but branch.
    fn forwarded(&self, ir: &Arena) -> Option<Self> {
        let branch = only_branch(self.0, ir)?;
        require(self.0.arguments(ir).iter().all(|argument| argument.users(ir).all(|user| user == *branch)))?;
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
    for (index, value) in values.into_iter().enumerate() {
        successor.arguments(rewriter)[index].replace_all_uses_with(rewriter, value);
    }
    (0..successor.arguments(rewriter).len()).rev().for_each(|index| successor.erase_argument(rewriter, index));
    block.join(rewriter, successor);
    Some(())
}

fn only_branch(block: Block, ir: &Arena) -> Option<BranchOperation> {
    block.first_operation(ir)?.cast(ir)
}

/// The blocks from this one on that only branch, unless they do so in a circle, which has no end to skip to.
fn forwarders(block: Block, ir: &Arena) -> Option<Vec<BranchOperation>> {
    let mut seen = std::collections::HashSet::new();
    let chain = std::iter::successors(only_branch(block, ir), |branch| only_branch(branch.dest(ir), ir));
    chain.map(|branch| seen.insert(branch).then_some(branch)).collect()
}

/// A longer chain of forwarders is shortened from its end, so that the next edge into it need not follow it again.
const SHORT_CHAIN: usize = 8;

fn skip_forwarders(branch: Operation, rewriter: &mut Rewriter) -> Matched {
    require(branch.successors(rewriter).iter().any(|&block| only_branch(block, rewriter).is_some()))?;
    let (mut lists, mut matched) = (Vec::new(), None);
    for (index, mut edge) in Edge::all(branch, rewriter).into_iter().enumerate() {
        if let Some(chain) = forwarders(edge.0, rewriter) {
            for &link in chain.iter().rev().filter(|_| chain.len() > SHORT_CHAIN) {
                if let Some(Edge(block, values)) = Edge::of(link, rewriter, 0).forwarded(rewriter) {
                    link.set_successor(rewriter, 0, block);
                    link.set_dest_operands(rewriter, &values);
                    matched = Some(());
                }
            }
            if let Some(onward) = edge.forwarded(rewriter) {
                branch.set_successor(rewriter, index, onward.0);
                (edge, matched) = (onward, Some(()));
            }
        }
        lists.push(edge.1);
    }
    matched.map(|()| branch.set_operands_by_successor(rewriter, &lists))
}

/// A branch on a constant goes one way.
fn decide(branch: Operation, rewriter: &mut Rewriter) -> Matched {
    let choose = branch.interface::<marlstone_ir::interfaces::TakenSuccessor>(rewriter)?.0;
    let taken = choose(branch, rewriter, branch.operands(rewriter)[0].constant(rewriter)?)?;
    Edge::of(branch, rewriter, taken).replace(branch, rewriter)
}
