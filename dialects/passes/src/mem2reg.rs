use std::collections::BinaryHeap;

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Block, Builder, Dominance, DominatorTree, InsertionPoint, Operation, Result, Type, Value,
    interfaces::{Branch, IndirectAccess, PromotableAccess, PromotableAllocation, SlotAccess},
    pass::{Pass, PassOption, PassOptions},
    rewrite::Rewriter,
};

use crate::slot_markers::{is_marker, retire_markers};

/// `--mem2reg`: replaces memory that holds one value, and is only loaded and stored, with that value.
pub static MEM2REG: Pass = Pass::with_options(
    "mem2reg",
    "Turn one-element allocations into values",
    &[PassOption::flag("region-simplify", true, "Has no effect, as in mlir-opt")],
    run,
)
.local();

fn run(root: Operation, ir: &mut Arena, _: &PassOptions) -> Result<()> {
    let mut dominance = Dominance::new();
    let is_allocation = |operation: &Operation| operation.interface::<PromotableAllocation>(ir).is_some();
    let mut remaining: Vec<Operation> = root.walk_post_order(ir).filter(is_allocation).collect();
    // Promoting a slot that held another's address frees that other one.
    loop {
        let before = remaining.len();
        remaining.retain(|&allocation| promote(allocation, ir, &mut dominance).is_none());
        if remaining.len() == before {
            return Ok(());
        }
    }
}

struct Slot<'c> {
    allocation: Operation,
    pointer: Value,
    ty: Type<'c>,
    /// The loads and stores of each block, in order.
    accesses: HashMap<Block, Vec<Operation>>,
    initial: Option<Value>,
}

fn promote(allocation: Operation, ir: &mut Arena, dominance: &mut Dominance) -> Option<()> {
    let region = allocation.parent_region(ir).filter(|region| !region.is_graph(ir))?;
    let mut slot = Slot::of(allocation, ir)?;
    let written: HashSet<Operation> = slot.pointer.users(ir).collect();
    slot.list_accesses(ir);
    let tree = dominance.tree(ir, region);
    let merges = slot.merge_points(ir, tree);
    if merges.iter().flat_map(|block| block.uses(ir)).any(|edge| edge.operation.interface::<Branch>(ir).is_none()) {
        return None;
    }

    let feeding = merges.iter().flat_map(|block| block.predecessors(ir));
    let mut blocks: Vec<Block> = slot.accesses.keys().chain(&merges).copied().chain(feeding).collect();
    blocks.sort_by_key(|&block| (tree.position(block).unwrap_or(usize::MAX), block));
    blocks.dedup();
    let mut at_exit = HashMap::<Block, Option<Value>>::new();
    for block in blocks {
        let is_stored_first =
            slot.accesses.get(&block).is_some_and(|it| slot.access(it[0], ir) != Some(SlotAccess::Load));
        let mut current = match merges.contains(&block) {
            true => Some(block.add_argument(ir, slot.ty, allocation.location(ir))),
            false if is_stored_first => None,
            false => inherited(block, tree, &mut at_exit),
        };
        for access in slot.accesses.remove(&block).unwrap_or_default() {
            if let Some(SlotAccess::Store(stored)) = slot.access(access, ir) {
                current = Some(stored);
                access.erase(ir);
            } else {
                let value = current.unwrap_or_else(|| slot.initial_value(ir));
                // A load that stands for an indirect access is followed by casts, which may now fold.
                let cast = access.results(ir)[0].single_use(ir).filter(|_| !written.contains(&access));
                access.replace_with(ir, &[value]);
                if let Some(cast) = cast.map(|it| it.operation).filter(|it| it.results(ir).len() == 1) {
                    Rewriter::before(ir, cast).fold_result(cast);
                }
            }
        }
        at_exit.insert(block, current);
        let Some(branch) = block.last_operation(ir) else { continue };
        let is_fed: Vec<bool> = branch.successors(ir).iter().map(|successor| merges.contains(successor)).collect();
        if is_fed.contains(&true) {
            let value = current.unwrap_or_else(|| slot.initial_value(ir));
            let extended = |(passed, is_fed): (&[Value], bool)| [passed, is_fed.then_some(value).as_slice()].concat();
            let lists: Vec<Vec<Value>> = branch.operands_by_successor(ir).zip(is_fed).map(extended).collect();
            branch.set_operands_by_successor(ir, &lists);
        }
    }
    allocation.erase(ir);
    if let Some(unused) = slot.initial.filter(|it| !it.is_used(ir)).and_then(|it| it.defining_operation(ir)) {
        unused.erase(ir);
    }
    Some(())
}

/// What the nearest dominator with an entry leaves in the slot. The blocks on the way get that entry too.
fn inherited(block: Block, tree: &DominatorTree, at_exit: &mut HashMap<Block, Option<Value>>) -> Option<Value> {
    let dominators = std::iter::successors(tree.immediate_dominator(block), |&it| tree.immediate_dominator(it));
    let value = dominators.clone().find_map(|it| at_exit.get(&it).copied()).flatten();
    let passed: Vec<Block> = dominators.take_while(|it| !at_exit.contains_key(it)).collect();
    at_exit.extend(passed.into_iter().map(|it| (it, value)));
    value
}

impl<'c> Slot<'c> {
    /// None if the memory is unused, or used in any other way, or in another region.
    fn of(allocation: Operation, ir: &Arena<'c>) -> Option<Self> {
        let ty = (allocation.interface::<PromotableAllocation>(ir)?.element_type)(allocation, ir)?;
        let pointer = *allocation.results(ir).first().filter(|pointer| pointer.is_used(ir))?;
        let slot = Self { allocation, pointer, ty, accesses: HashMap::new(), initial: None };
        let is_fit = |user: Operation| {
            let is_indirect =
                || user.interface::<IndirectAccess>(ir).is_some_and(|it| (it.applies)(user, ir, pointer, ty));
            let is_access = slot.is_plain(user, ir) || is_indirect();
            is_access && user.parent_region(ir) == allocation.parent_region(ir) || is_marker(user, ir)
        };
        pointer.users(ir).all(is_fit).then_some(slot)
    }

    /// Whether an operation loads or stores the whole value.
    fn is_plain(&self, user: Operation, ir: &Arena) -> bool {
        let accessed = match self.access(user, ir) {
            Some(SlotAccess::Load) => user.results(ir)[0],
            Some(SlotAccess::Store(stored)) => stored,
            _ => return false,
        };
        accessed != self.pointer && accessed.ty(ir) == self.ty
    }

    /// Leaves the slot with plain loads and stores alone, and lists those.
    fn list_accesses(&mut self, ir: &mut Arena<'c>) {
        let others: Vec<Operation> = self.pointer.users(ir).filter(|&user| !self.is_plain(user, ir)).collect();
        for user in others {
            // One that names the slot twice is met twice.
            if user.is_alive(ir)
                && let Some(access) = user.interface::<IndirectAccess>(ir)
            {
                (access.make_plain)(user, ir, self.pointer, self.ty);
            }
        }
        retire_markers(self.pointer, ir);
        for user in self.pointer.users(ir) {
            self.accesses.entry(user.parent_block(ir).expect("it lies in the slot's region")).or_default().push(user);
        }
        for accesses in self.accesses.values_mut() {
            accesses.sort_by(|&first, &second| second.is_before(ir, first).cmp(&first.is_before(ir, second)));
        }
    }

    fn access(&self, user: Operation, ir: &Arena) -> Option<SlotAccess> {
        user.interface::<PromotableAccess>(ir)?.0(user, ir, self.pointer)
    }

    fn initial_value(&mut self, ir: &mut Arena<'c>) -> Value {
        *self.initial.get_or_insert_with(|| {
            let create = self.allocation.interface::<PromotableAllocation>(ir).expect("a slot's").initial_value;
            let location = self.allocation.location(ir);
            // The entry block dominates even the branches that never pass the allocation.
            let entry = self.allocation.parent_region(ir).and_then(|region| region.entry_block(ir));
            let point = entry.map_or(InsertionPoint::Before(self.allocation), InsertionPoint::Start);
            create(&mut Builder::new(ir, point), self.ty, location)
        })
    }

    /// The blocks where different stores meet and the value is still needed: the pruned iterated dominance frontier.
    fn merge_points(&self, ir: &Arena, tree: &DominatorTree) -> HashSet<Block> {
        let is_load = |access: &Operation| self.access(*access, ir) == Some(SlotAccess::Load);
        let blocks = |test: &dyn Fn(&[Operation]) -> bool| -> HashSet<Block> {
            self.accesses.iter().filter(|(_, accesses)| test(accesses)).map(|(&block, _)| block).collect()
        };
        let storing = blocks(&|accesses| !accesses.iter().all(is_load));
        let mut needing = blocks(&|accesses| is_load(&accesses[0]));
        let mut pending: Vec<Block> = needing.iter().copied().collect();
        while let Some(block) = pending.pop() {
            pending.extend(block.predecessors(ir).filter(|it| !storing.contains(it) && needing.insert(*it)));
        }
        iterated_frontier(&storing, &needing, ir, tree)
    }
}

/// Searches the dominator tree from the deepest store up, each block once. The frontiers themselves can be quadratic.
fn iterated_frontier(
    storing: &HashSet<Block>,
    needing: &HashSet<Block>,
    ir: &Arena,
    tree: &DominatorTree,
) -> HashSet<Block> {
    let mut children = HashMap::<Block, Vec<Block>>::new();
    for (parent, child) in needing.iter().filter_map(|&it| Some((tree.immediate_dominator(it)?, it))) {
        children.entry(parent).or_default().push(child);
    }
    // Nothing in a block's frontier ranks above it.
    let ranked = |block: Block| (tree.immediate_dominator(block).and_then(|it| tree.position(it)), block);
    let reachable = storing.iter().copied().filter(|&block| tree.position(block).is_some());
    let mut roots: BinaryHeap<_> = reachable.map(ranked).collect();
    let (mut merges, mut visited, mut pending) = (HashSet::new(), HashSet::new(), Vec::new());
    while let Some((_, root)) = roots.pop() {
        let is_frontier = |&join: &Block| {
            needing.contains(&join) && tree.position(join).is_some() && (join == root || !tree.dominates(root, join))
        };
        pending.push(root);
        while let Some(block) = pending.pop() {
            if visited.insert(block) {
                let successors = block.last_operation(ir).map_or(&[][..], |branch| branch.successors(ir));
                roots
                    .extend(successors.iter().copied().filter(is_frontier).filter(|&it| merges.insert(it)).map(ranked));
                pending.extend(children.remove(&block).into_iter().flatten());
            }
        }
    }
    merges
}
