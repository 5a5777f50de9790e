//! Replaces a load by the value that its place is known to hold.
//!
//! The pass goes down the dominator tree with a short list of such places. Where paths meet, or a loop starts, it strikes
//! out those that anything on the way may have changed. The earlier access has made any check that the later one would.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{Arena, Block, Dominance, Operation, Region, Value};
use marlstone_scf::ScfDialectOperation;

use super::{
    aliases::{Access, Aliases, Place, Symbols, Write},
    functions, functions_with_control_flow, is_llvm,
};

/// These limits keep the time linear.
const MOST_PLACES: usize = 48;
const MOST_BLOCKS_BETWEEN: usize = 64;

#[derive(Clone)]
struct Contents<'c> {
    place: Place<'c>,
    value: Value,
    /// The store through a pointer that put it there, while nothing can have seen that.
    unseen_store: Option<Operation>,
}

/// `forward-stores`. Through a pointer, a store that is overwritten before anything reads it goes too.
pub(crate) fn forward_stores(root: Operation, ir: &mut Arena) {
    let mut chosen = functions_with_control_flow(root, ir);
    chosen.retain(|&function| !is_llvm(function, ir));
    chosen.extend(functions(root, ir).into_iter().filter(|&function| is_llvm(function, ir)));
    if chosen.is_empty() {
        return;
    }
    let symbols = Symbols::new(root, ir);
    for function in chosen {
        let mut forwarder = Forwarder { aliases: Aliases::new(function, &symbols, ir), writes: HashMap::new() };
        forwarder.region(function.regions(ir)[0], Vec::new(), ir);
    }
}

struct Forwarder<'s, 'c> {
    aliases: Aliases<'s, 'c>,
    writes: HashMap<Block, Vec<Write<'c>>>,
}

impl<'c> Forwarder<'_, 'c> {
    fn region(&mut self, region: Region, known: Vec<Contents<'c>>, ir: &mut Arena<'c>) {
        let mut dominance = Dominance::new();
        let tree = dominance.tree(ir, region);
        let mut at_exit: HashMap<Block, Vec<Contents>> = HashMap::new();
        let mut at_entry = Some(known);
        for &block in tree.blocks() {
            let mut known = match tree.immediate_dominator(block) {
                Some(dominator) => self.surviving(at_exit[&dominator].clone(), dominator, block, ir),
                None => at_entry.take().unwrap_or_default(),
            };
            for operation in block.operations(ir).collect::<Vec<_>>() {
                self.operation(operation, &mut known, ir);
            }
            known.iter_mut().for_each(|contents| contents.unseen_store = None);
            at_exit.insert(block, known);
        }
    }

    /// What no path from the end of a dominator to the start of a block changes.
    fn surviving(
        &mut self,
        mut known: Vec<Contents<'c>>,
        dominator: Block,
        block: Block,
        ir: &Arena<'c>,
    ) -> Vec<Contents<'c>> {
        let mut seen: HashSet<Block> = HashSet::from([dominator]);
        let mut pending: Vec<Block> = block.predecessors(ir).collect();
        while let Some(between) = pending.pop().filter(|_| !known.is_empty()) {
            if !seen.insert(between) {
                continue;
            }
            if seen.len() > MOST_BLOCKS_BETWEEN {
                return Vec::new();
            }
            let writes = self.writes.entry(between).or_insert_with(|| {
                let mut writes = Vec::new();
                between.operations(ir).for_each(|operation| self.aliases.add_writes(operation, &mut writes, ir));
                writes
            });
            strike_out(&mut known, writes);
            pending.extend(between.predecessors(ir));
        }
        known
    }

    fn operation(&mut self, operation: Operation, known: &mut Vec<Contents<'c>>, ir: &mut Arena<'c>) {
        if let Some(access) = Access::of(operation, ir) {
            return self.access(&access, known, ir);
        }
        if operation.regions(ir).is_empty() && operation.is_effect_free(ir) {
            return;
        }
        known.iter_mut().for_each(|contents| contents.unseen_store = None);
        let mut writes = Vec::new();
        if !known.is_empty() {
            self.aliases.add_writes(operation, &mut writes, ir);
        }
        let kind = ScfDialectOperation::of(operation, ir);
        if !matches!(kind, Some(ScfDialectOperation::If(_))) {
            strike_out(known, &writes);
        }
        for region in operation.regions(ir).to_vec().into_iter().filter(|_| kind.is_some()) {
            self.region(region, known.clone(), ir);
        }
        strike_out(known, &writes);
    }

    fn access(&mut self, access: &Access, known: &mut Vec<Contents<'c>>, ir: &mut Arena<'c>) {
        let place = self.aliases.place(access, ir);
        let ty = access.value.ty(ir);
        let earlier = known.iter().find(|contents| contents.place == place && contents.value.ty(ir) == ty);
        if access.is_store {
            if let Some(overwritten) = earlier.and_then(|contents| contents.unseen_store) {
                overwritten.erase(ir);
            }
            known.retain(|contents| contents.place != place && !contents.place.may_overlap(&place));
        } else if let Some(contents) = earlier {
            return access.operation.replace_with(ir, &[contents.value]);
        } else {
            let seen = known.iter_mut().filter(|contents| contents.place.may_overlap(&place));
            seen.for_each(|contents| contents.unseen_store = None);
        }
        if known.len() == MOST_PLACES {
            known.remove(0);
        }
        let unseen_store = (access.is_store && access.memref.is_none()).then_some(access.operation);
        known.push(Contents { place, value: access.value, unseen_store });
    }
}

fn strike_out(known: &mut Vec<Contents>, writes: &[Write]) {
    known.retain(|contents| !writes.iter().any(|write| write.may_change(&contents.place)));
}
