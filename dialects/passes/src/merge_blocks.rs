//! What `region-simplify=aggressive` adds: blocks that do the same become one, and needless block arguments go.
//!
//! Two blocks do the same if they have the same operations and successors, and differ at most in the values that they take
//! from outside. Each such difference becomes an argument of the block that stays, which its predecessors pass.

use std::hash::{DefaultHasher, Hasher};

use hashbrown::{HashMap, HashSet};
use indexmap::IndexMap;
use marlstone_ir::{Arena, Block, Operation, Region, TypeId, Use, Value, interfaces::Branch};

/// Says whether anything changed.
pub(crate) fn merge_blocks(root: Operation, ir: &mut Arena) -> bool {
    let regions = root.walk(ir).flat_map(|operation| operation.regions(ir).iter().copied());
    let branching: Vec<Region> = regions.filter(|region| region.entry_block(ir) != region.last_block(ir)).collect();
    let mut has_changed = false;
    for region in branching {
        for group in groups_of_equals(region, ir) {
            merge(&group, ir);
            has_changed = true;
        }
        for block in region.blocks(ir).skip(1).collect::<Vec<_>>() {
            has_changed |= drop_uniform_arguments(block, ir);
        }
    }
    has_changed
}

/// Equal for blocks that may be merged.
#[derive(PartialEq, Eq, Hash)]
struct Outline {
    successors: Vec<Block>,
    argument_types: Vec<TypeId>,
    signatures: u64,
    operands: Vec<Operand>,
}

#[derive(PartialEq, Eq, Hash)]
enum Operand {
    /// The block's own value of this number, counting its arguments and then its results.
    Own(usize),
    Outer(TypeId),
}

fn values_of(block: Block, ir: &Arena) -> Vec<Value> {
    block.arguments(ir).iter().chain(block.operations(ir).flat_map(|it| it.results(ir))).copied().collect()
}

fn operands_of(block: Block, ir: &Arena) -> Vec<Use> {
    let uses = |operation: Operation| (0..operation.operands(ir).len()).map(move |index| Use { operation, index });
    block.operations(ir).flat_map(uses).collect()
}

/// Whether the arguments of a block can change: every way into it is a branch that passes them all itself.
fn has_plain_entries(block: Block, ir: &Arena) -> bool {
    block.uses(ir).all(|edge| {
        edge.operation.interface::<Branch>(ir).is_some()
            && edge.operation.results(ir).is_empty()
            && edge.operation.successor_operands(ir, edge.index).map(<[Value]>::len) == Some(block.arguments(ir).len())
    })
}

/// `None` for a block that cannot be merged.
fn outline(block: Block, ir: &Arena) -> Option<Outline> {
    let numbers: HashMap<Value, usize> = values_of(block, ir).into_iter().zip(0..).collect();
    let is_closed = numbers.keys().flat_map(|value| value.users(ir)).all(|user| user.parent_block(ir) == Some(block));
    if !is_closed || !has_plain_entries(block, ir) || block.operations(ir).any(|it| !it.regions(ir).is_empty()) {
        return None;
    }
    let mut hasher = DefaultHasher::new();
    block.operations(ir).for_each(|operation| operation.hash_signature(ir, &mut hasher));
    let describe = |value: Value| numbers.get(&value).map_or(Operand::Outer(value.ty(ir).id()), |&it| Operand::Own(it));
    Some(Outline {
        successors: block.successors(ir).to_vec(),
        argument_types: block.argument_types(ir).map(|ty| ty.id()).collect(),
        signatures: hasher.finish(),
        operands: operands_of(block, ir).into_iter().map(|operand| describe(operand.value(ir))).collect(),
    })
}

/// The groups of several blocks that do the same. No block of one group is a successor of a block of another, since
/// merging changes the branches into a block.
fn groups_of_equals(region: Region, ir: &Arena) -> Vec<Vec<Block>> {
    let mut by_outline = IndexMap::<Outline, Vec<Block>>::new();
    for block in region.blocks(ir).skip(1) {
        let Some(outline) = outline(block, ir) else { continue };
        let group = by_outline.entry(outline).or_default();
        let does_the_same = |&first: &Block| {
            first.operations(ir).count() == block.operations(ir).count()
                && first.operations(ir).zip(block.operations(ir)).all(|(a, b)| a.has_same_signature(ir, b, ir))
        };
        if group.first().is_none_or(does_the_same) {
            group.push(block);
        }
    }
    let (mut merged, mut entered) = (HashSet::<Block>::new(), HashSet::<Block>::new());
    let mut groups = Vec::new();
    for group in by_outline.into_values().filter(|group| group.len() > 1) {
        let successors = group[0].successors(ir);
        let is_apart = !successors.iter().any(|it| merged.contains(it) || group.contains(it))
            && !group.iter().any(|it| entered.contains(it));
        if is_apart {
            entered.extend(successors);
            merged.extend(&group);
            groups.push(group);
        }
    }
    groups
}

/// Keeps the first block of a group.
fn merge(group: &[Block], ir: &mut Arena) {
    let leader = group[0];
    let operands: Vec<Vec<Use>> = group.iter().map(|&block| operands_of(block, ir)).collect();
    // For each new argument, the value that it has in each block.
    let mut arguments = IndexMap::<Vec<Value>, Value>::new();
    for (position, &operand) in operands[0].iter().enumerate() {
        let values: Vec<Value> = operands.iter().map(|own| own[position].value(ir)).collect();
        let first = values[0];
        if first.parent_block(ir) != Some(leader) && values.iter().any(|&value| value != first) {
            let (ty, location) = (first.ty(ir), first.location(ir));
            let argument = *arguments.entry(values).or_insert_with(|| leader.add_argument(ir, ty, location));
            operand.operation.set_operand(ir, operand.index, argument);
        }
    }
    for (member, block) in group.iter().enumerate() {
        for edge in block.uses(ir).collect::<Vec<_>>() {
            change_passed(edge, ir, |passed| passed.extend(arguments.keys().map(|values| values[member])));
            edge.operation.set_successor(ir, edge.index, leader);
        }
    }
    Block::erase_all(ir, &group[1..]);
}

fn change_passed(edge: Use, ir: &mut Arena, change: impl FnOnce(&mut Vec<Value>)) {
    let mut lists: Vec<Vec<Value>> = edge.operation.operands_by_successor(ir).map(<[Value]>::to_vec).collect();
    change(&mut lists[edge.index]);
    edge.operation.set_operands_by_successor(ir, &lists);
}

/// Replaces each argument that gets the same value on every edge by that value.
fn drop_uniform_arguments(block: Block, ir: &mut Arena) -> bool {
    if !has_plain_entries(block, ir) {
        return false;
    }
    let edges: Vec<Use> = block.uses(ir).collect();
    let mut has_changed = false;
    for (position, argument) in block.arguments(ir).to_vec().into_iter().enumerate().rev() {
        let mut passed =
            edges.iter().filter_map(|edge| Some(edge.operation.successor_operands(ir, edge.index)?[position]));
        let Some(value) = passed.next().filter(|&first| first != argument && passed.all(|other| other == first)) else {
            continue;
        };
        argument.replace_all_uses_with(ir, value);
        edges.iter().for_each(|&edge| change_passed(edge, ir, |passed| _ = passed.remove(position)));
        block.erase_argument(ir, position);
        has_changed = true;
    }
    has_changed
}
