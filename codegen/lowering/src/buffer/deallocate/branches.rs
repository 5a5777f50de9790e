//! Ownership that passes from block to block of a region.
//!
//! A block gets an `i1` argument for each memref argument, and for each memref of an earlier block that is live in it.

use hashbrown::{HashMap, HashSet};
use marlstone_cf as cf;
use marlstone_ir::{Arena, Block, InsertionPoint, Operation, Region, Type, Value, interfaces::Branch};

use super::{
    insert::{Departure, Inserter, Owner},
    ownership::Ownership,
    provenance::NodeId,
};
use crate::Emitter;

/// The memrefs that a block may own from its start.
#[derive(Default)]
struct Entry {
    /// The positions of its arguments that are managed.
    arguments: Vec<usize>,
    /// The nodes of earlier blocks that it or a later block uses.
    live: Vec<NodeId>,
    /// For the live nodes and then the arguments. A node that is alone in its class never loses what it owns.
    flags: Vec<Option<Value>>,
}

impl Inserter<'_> {
    /// `entering` is what the first block owns. Gives the terminators that leave the region.
    pub(super) fn region(&mut self, region: Region, entering: Vec<Owner>, ir: &mut Arena) -> Vec<Departure> {
        let blocks = region.reverse_post_order(ir);
        let entries = self.entries(&blocks, &entering, ir);
        let mut departures = Vec::new();
        for &block in &blocks {
            let owners = entries.get(&block).map_or_else(|| entering.clone(), |entry| self.owners(block, entry, ir));
            let successors = block.successors(ir).iter();
            let leaving: Vec<NodeId> =
                successors.flat_map(|successor| entries[successor].live.iter().copied()).collect();
            let remaining = self.block(block, &owners, &leaving, ir);
            match block.terminator(ir) {
                Some(exit) if exit.successors(ir).is_empty() => departures.push(self.depart(exit, &remaining, ir)),
                Some(branch) if branch.interface::<Branch>(ir).is_some() => {
                    self.branch(branch, &remaining, &entries, ir)
                }
                _ => {}
            }
        }
        departures
    }

    /// For each block but the first. It adds their flags.
    fn entries(&self, blocks: &[Block], entering: &[Owner], ir: &mut Arena) -> HashMap<Block, Entry> {
        let Some((&first, others)) = blocks.split_first().filter(|(_, others)| !others.is_empty()) else {
            return HashMap::new();
        };
        let mut entries: HashMap<Block, Entry> = others.iter().map(|&block| (block, Entry::default())).collect();
        let entering: HashSet<NodeId> = entering.iter().map(|owner| owner.node).collect();
        let mut is_live = HashSet::<(Block, NodeId)>::new();
        for &block in others {
            let users = block.operations(ir).flat_map(|operation| operation.walk(ir));
            for node in users.flat_map(|user| user.operands(ir)).filter_map(|&it| self.provenance.managed_node(it)) {
                let home = if entering.contains(&node) {
                    Some(first)
                } else {
                    self.provenance.node(node).value.parent_block(ir)
                };
                // What is defined in another region is for that region to free.
                if home != Some(first) && home.is_none_or(|home| !entries.contains_key(&home)) {
                    continue;
                }
                let mut pending = vec![block];
                while let Some(block) = pending.pop() {
                    if Some(block) != home && is_live.insert((block, node)) {
                        entries.entry(block).or_default().live.push(node);
                        pending.extend(block.predecessors(ir));
                    }
                }
            }
        }
        for &block in others {
            let entry = entries.entry(block).or_default();
            let is_managed = |&position: &usize| self.provenance.managed_node(block.arguments(ir)[position]).is_some();
            entry.arguments = (0..block.arguments(ir).len()).filter(is_managed).collect();
            let mut needs_flag: Vec<bool> = entry.live.iter().map(|&node| !self.provenance.is_alone(node)).collect();
            needs_flag.extend(entry.arguments.iter().map(|_| true));
            let location =
                block.first_operation(ir).expect("a block that is branched to has a terminator").location(ir);
            for is_needed in needs_flag {
                entry.flags.push(is_needed.then(|| block.add_argument(ir, Type::i1(ir.context()), location)));
            }
        }
        entries
    }

    fn owners(&self, block: Block, entry: &Entry, ir: &Arena) -> Vec<Owner> {
        let arguments = entry.arguments.iter().filter_map(|&it| self.provenance.managed_node(block.arguments(ir)[it]));
        let owner = |(node, flag): (NodeId, &Option<Value>)| Owner {
            node,
            ownership: flag.map_or_else(|| self.initial[&node], Ownership::If),
        };
        entry.live.iter().copied().chain(arguments).zip(&entry.flags).map(owner).collect()
    }

    fn branch(&self, branch: Operation, owners: &[Owner], entries: &HashMap<Block, Entry>, ir: &mut Arena) {
        let mut lists: Vec<Vec<Value>> = branch.operands_by_successor(ir).map(<[Value]>::to_vec).collect();
        let location = branch.location(ir);
        for (index, operands) in lists.iter_mut().enumerate() {
            let successor = branch.successors(ir)[index];
            let entry = &entries[&successor];
            // A node that stays live comes first and so keeps what it owns. Only one with sources may borrow.
            let mut retained: Vec<Value> = entry.live.iter().map(|&node| self.provenance.node(node).value).collect();
            retained.extend(entry.arguments.iter().map(|&position| operands[position]));
            let kept: HashSet<NodeId> = retained.iter().filter_map(|&it| self.provenance.managed_node(it)).collect();
            let may_free =
                owners.iter().any(|owner| owner.ownership != Ownership::Never && !kept.contains(&owner.node));

            // What is freed on one way out of several needs a block of its own.
            let detour = (may_free && branch.successors(ir).len() > 1).then(|| ir.create_block());
            let point = detour.map_or(InsertionPoint::Before(branch), InsertionPoint::End);
            let e = &mut Emitter::new(ir, point, location);
            for (ownership, flag) in self.hand_over(e, owners, &retained).into_iter().zip(&entry.flags) {
                if flag.is_some() {
                    operands.push(ownership.value(e));
                }
            }
            if let (Some(detour), Some(region)) = (detour, branch.parent_region(e)) {
                cf::BranchOperation::builder(location)
                    .dest_operands(&std::mem::take(operands))
                    .dest(successor)
                    .build(e);
                region.insert_block(ir, detour, Some(successor));
                branch.set_successor(ir, index, detour);
            }
        }
        branch.set_operands_by_successor(ir, &lists);
    }
}
