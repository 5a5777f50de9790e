//! Removing what control never reaches, and values that only feed each other around a loop of blocks.

use hashbrown::{HashMap, HashSet};
use indexmap::IndexSet;

use crate::{Arena, Block, Operation, Region, Value, ValueOwner, interfaces::Branch};

/// The regions of several blocks at or inside `scope`, outermost first.
fn branching_regions(scope: Region, ir: &Arena) -> Vec<Region> {
    let nested = scope.walk(ir).flat_map(|operation| operation.regions(ir).iter().copied());
    std::iter::once(scope).chain(nested).filter(|region| region.entry_block(ir) != region.last_block(ir)).collect()
}

/// Erases the blocks that control cannot reach, at any depth. Says whether there was one.
pub fn erase_unreachable_blocks(scope: Region, ir: &mut Arena) -> bool {
    erase_unreachable_in(&branching_regions(scope, ir), ir)
}

fn erase_unreachable_in(regions: &[Region], ir: &mut Arena) -> bool {
    let mut has_changed = false;
    for &region in regions {
        if region.is_alive(ir) {
            let reachable: HashSet<Block> = region.reverse_post_order(ir).into_iter().collect();
            let unreachable: Vec<Block> = region.blocks(ir).filter(|block| !reachable.contains(block)).collect();
            has_changed |= !unreachable.is_empty();
            Block::erase_all(ir, &unreachable);
        }
    }
    has_changed
}

/// Erases unreachable blocks, and the block arguments that nothing needs along with what computes them. Says whether
/// anything changed.
pub fn simplify_regions(scope: Region, ir: &mut Arena) -> bool {
    let regions = branching_regions(scope, ir);
    if regions.is_empty() {
        return false;
    }
    let has_changed = erase_unreachable_in(&regions, ir);
    let live = Liveness::of(scope, ir);
    let blocks = regions.iter().filter(|region| region.is_alive(ir)).flat_map(|region| region.blocks(ir).skip(1));
    let arguments = blocks.flat_map(|block| block.arguments(ir).iter().rev().map(move |&argument| (block, argument)));
    let dead_arguments: Vec<_> = arguments.filter(|(_, argument)| !live.arguments.contains(argument)).collect();
    let mut dead = Vec::new();
    for root in scope.operations(ir) {
        let mut walk = root.walk(ir);
        while let Some(operation) = walk.next() {
            if !live.operations.contains(&operation) {
                dead.push(operation);
                walk.skip_nested();
            }
        }
    }

    let shrinking = dead_arguments.chunk_by(|one, next| one.0 == next.0).flat_map(|group| group[0].0.uses(ir));
    for branch in shrinking.map(|edge| edge.operation).collect::<IndexSet<_>>() {
        let needed = |(passed, successor): (&[Value], &Block)| {
            let pairs = passed.iter().zip(successor.arguments(ir));
            pairs.filter(|pair| live.arguments.contains(pair.1)).map(|pair| *pair.0).collect()
        };
        let lists: Vec<Vec<Value>> = branch.operands_by_successor(ir).zip(branch.successors(ir)).map(needed).collect();
        branch.set_operands_by_successor(ir, &lists);
    }
    Operation::erase_all(ir, &dead);
    for &(block, argument) in &dead_arguments {
        if argument.is_alive(ir) {
            block.erase_argument(ir, argument.index(ir));
        }
    }
    has_changed || !dead.is_empty() || !dead_arguments.is_empty()
}

/// What is needed, starting from the operations that must stay.
#[derive(Default)]
struct Liveness {
    operations: HashSet<Operation>,
    arguments: HashSet<Value>,
    pending: Vec<Value>,
}

impl Liveness {
    fn of(scope: Region, ir: &Arena) -> Self {
        let mut live = Self::default();
        scope.walk(ir).filter(|operation| !operation.is_removable(ir)).for_each(|operation| live.keep(operation, ir));
        let mut incoming = HashMap::<Block, Vec<&[Value]>>::new();
        for branch in scope.walk(ir).filter(|operation| !operation.successors(ir).is_empty()) {
            let edges = branch.successors(ir).iter().zip(branch.operands_by_successor(ir));
            edges
                .filter(|edge| !edge.1.is_empty())
                .for_each(|(&to, passed)| incoming.entry(to).or_default().push(passed));
        }
        while let Some(value) = live.pending.pop() {
            match value.owner(ir) {
                ValueOwner::Operation(operation) => live.keep(operation, ir),
                ValueOwner::Block(block) if live.arguments.insert(value) => {
                    let lists = incoming.get(&block).into_iter().flatten();
                    live.pending.extend(lists.filter_map(|passed| passed.get(value.index(ir))));
                }
                ValueOwner::Block(_) => {}
            }
        }
        live
    }

    fn keep(&mut self, operation: Operation, ir: &Arena) {
        if !self.operations.insert(operation) {
            return;
        }
        let successors = operation.successors(ir);
        if successors.is_empty() || operation.interface::<Branch>(ir).is_none() {
            self.pending.extend(operation.operands(ir));
            self.pending.extend(successors.iter().flat_map(|block| block.arguments(ir)));
            return;
        }
        let mut own: Vec<Option<Value>> = operation.operands(ir).iter().copied().map(Some).collect();
        for passed in operation.successor_operand_ranges(ir) {
            own.get_mut(passed).unwrap_or_default().fill(None);
        }
        self.pending.extend(own.into_iter().flatten());
    }
}
