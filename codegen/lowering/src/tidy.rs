//! The clean-up that mlir-opt's lowerings do on the side. Ours do it too, so that they give the same results.

use hashbrown::{HashMap, HashSet};
use marlstone_ir::{
    Arena, Block, Mapping, Operation, Region, SymbolTables, Traits, Use, Value,
    interfaces::Branch,
    rewrite::{Folded, PatternSet, Rewriter, apply_greedily, require},
};

/// Applies patterns and folds, removes dead code, and merges blocks, until nothing changes.
pub fn tidy(root: Operation, ir: &mut Arena, patterns: &PatternSet) {
    loop {
        apply_greedily(root, ir, patterns);
        let regions = root.walk_post_order(ir).flat_map(|operation| operation.regions(ir));
        let branching: Vec<Region> = regions.copied().filter(|region| region.blocks(ir).nth(1).is_some()).collect();
        let mut has_changed = false;
        for region in branching {
            // Twins that load different variables would become one that takes an address, and those would stay in memory.
            let is_llvm = region.parent_operation(ir).is_some_and(|it| it.is::<marlstone_llvm::LLVMFuncOperation>(ir));
            has_changed |= !is_llvm && merge_twin_blocks(region, ir);
            has_changed |= replace_uniform_arguments(region, ir);
        }
        if !has_changed {
            return;
        }
    }
}

/// Tries once to fold each of the chosen operations, in program order.
pub(crate) fn fold_once(root: Operation, ir: &mut Arena, is_chosen: impl Fn(Operation, &Arena) -> bool) {
    let chosen: Vec<Operation> =
        root.walk(ir).skip(1).filter(|&it| is_chosen(it, ir) && !it.has(ir, Traits::ConstantLike)).collect();
    for operation in chosen {
        if !operation.is_alive(ir) {
            continue;
        }
        let rewriter = &mut Rewriter::before(ir, operation);
        let folded = operation.fold(rewriter).filter(|folded| !matches!(folded, Folded::InPlace));
        if let Some(values) = folded.and_then(|folded| rewriter.materialize(operation, &folded)) {
            rewriter.replace(operation, &values);
        }
    }
}

/// Erases an operation that is unused and has no effect, and then what only it used.
pub(crate) fn erase_if_unused(operation: Operation, ir: &mut Arena) {
    let mut pending = vec![operation];
    while let Some(operation) = pending.pop() {
        if operation.is_alive(ir) && !operation.is_used(ir) && operation.is_effect_free(ir) {
            pending.extend(operation.operands(ir).iter().filter_map(|operand| operand.defining_operation(ir)));
            operation.erase(ir);
        }
    }
}

/// Erases the functions that lost their calls, unless an operation that stays names them in some other way.
pub(crate) fn erase_unless_named(
    root: Operation,
    functions: Vec<Operation>,
    symbols: &mut SymbolTables,
    ir: &mut Arena,
) {
    let mut unused: HashSet<Operation> = functions.iter().copied().collect();
    let mut pending = vec![root];
    while let Some(kept) = pending.pop() {
        let mut walk = kept.walk(ir);
        while let Some(operation) = walk.next() {
            if operation.has(ir, Traits::Symbol) && unused.contains(&operation) {
                walk.skip_nested();
                continue;
            }
            pending.extend(symbols.referenced_by(ir, operation).into_iter().filter(|symbol| unused.remove(symbol)));
        }
    }
    for function in functions.into_iter().filter(|function| unused.contains(function)) {
        function.erase(ir);
    }
}

/// Erases, at any depth, the blocks that no branch can get to.
pub(crate) fn erase_unreachable_blocks(root: Operation, ir: &mut Arena) {
    let regions = root.walk_post_order(ir).flat_map(|operation| operation.regions(ir));
    let branching: Vec<Region> = regions.copied().filter(|region| region.blocks(ir).nth(1).is_some()).collect();
    for region in branching {
        let reachable: HashSet<Block> = region.reverse_post_order(ir).into_iter().collect();
        let unreachable: Vec<Block> = region.blocks(ir).filter(|block| !reachable.contains(block)).collect();
        Block::erase_all(ir, &unreachable);
    }
}

/// The branches to a block, if each passes it its arguments.
fn editable_branches(block: Block, ir: &Arena) -> Option<Vec<Use>> {
    block.uses(ir).map(|branch| branch.operation.interface::<Branch>(ir).map(|_| branch)).collect()
}

/// Replaces each argument that every branch gives the same value. The driver then erases it.
pub(crate) fn replace_uniform_arguments(region: Region, ir: &mut Arena) -> bool {
    let mut starts = HashMap::<Use, usize>::new();
    for operation in region.blocks(ir).filter_map(|block| block.last_operation(ir)) {
        let ranges = operation.successor_operand_ranges(ir).enumerate();
        starts.extend(ranges.map(|(index, range)| (Use { operation, index }, range.start)));
    }
    let mut has_changed = false;
    for block in region.blocks(ir).skip(1).collect::<Vec<_>>() {
        let branches = editable_branches(block, ir).unwrap_or_default();
        for (index, argument) in block.arguments(ir).to_vec().into_iter().enumerate().rev() {
            let passed = |branch: &Use| branch.operation.operands(ir)[starts[branch] + index];
            if let Some(value) = branches.first().map(passed)
                && value != argument
                && argument.is_used(ir)
                && branches.iter().all(|branch| passed(branch) == value)
            {
                argument.replace_all_uses_with(ir, value);
                has_changed = true;
            }
        }
    }
    has_changed
}

/// Merges blocks that differ only in the values that they take from outside, which become arguments.
fn merge_twin_blocks(region: Region, ir: &mut Arena) -> bool {
    let mut leaders: HashMap<(Vec<Block>, u64), Block> = HashMap::new();
    let mut has_changed = false;
    for block in region.blocks(ir).skip(1).collect::<Vec<_>>() {
        if is_self_contained(block, ir) {
            let mut hasher = std::hash::DefaultHasher::new();
            block.operations(ir).for_each(|operation| operation.hash_signature(ir, &mut hasher));
            let leader =
                *leaders.entry((block.successors(ir).to_vec(), std::hash::Hasher::finish(&hasher))).or_insert(block);
            has_changed |= leader != block && merge(leader, block, ir).is_some();
        }
    }
    has_changed
}

fn is_self_contained(block: Block, ir: &Arena) -> bool {
    let mut defined =
        block.arguments(ir).iter().chain(block.operations(ir).flat_map(|operation| operation.results(ir)));
    block.operations(ir).all(|operation| operation.regions(ir).is_empty())
        && !block.successors(ir).contains(&block)
        && defined.all(|value| value.users(ir).all(|user| user.parent_block(ir) == Some(block)))
}

fn merge(leader: Block, twin: Block, ir: &mut Arena) -> Option<()> {
    let to_twin = editable_branches(twin, ir)?;
    let is_alike = leader.argument_types(ir).eq(twin.argument_types(ir))
        && leader.operations(ir).count() == twin.operations(ir).count();
    let (mut mapping, mut differences) = (Mapping::new(), Vec::new());
    mapping.insert_all(twin.arguments(ir), leader.arguments(ir));
    for (operation, other) in is_alike.then(|| leader.operations(ir).zip(twin.operations(ir)))? {
        let is_same_kind =
            operation.has_same_signature(ir, other, ir) && operation.operand_types(ir).eq(other.operand_types(ir));
        require(is_same_kind)?;
        mapping.insert_all(other.results(ir), operation.results(ir));
        for (index, (&own, &theirs)) in operation.operands(ir).iter().zip(other.operands(ir)).enumerate() {
            let is_outside = |value: Value| ![Some(leader), Some(twin)].contains(&value.parent_block(ir));
            if own != mapping.value(theirs) {
                (is_outside(own) && is_outside(theirs))
                    .then(|| differences.push((Use { operation, index }, [own, theirs])))?;
            }
        }
    }
    let to_leader = if differences.is_empty() { Vec::new() } else { editable_branches(leader, ir)? };
    let mut pairs: Vec<([Value; 2], Value)> = Vec::new();
    for (operand, pair) in differences {
        let known = pairs.iter().find(|known| known.0 == pair).map(|known| known.1);
        let argument = known.unwrap_or_else(|| leader.add_argument(ir, pair[0].ty(ir), pair[0].location(ir)));
        pairs.extend(known.is_none().then_some((pair, argument)));
        operand.operation.set_operand(ir, operand.index, argument);
    }
    for (side, branches) in [&to_leader, &to_twin].into_iter().enumerate().filter(|_| !pairs.is_empty()) {
        for &Use { operation, index } in branches {
            let mut lists: Vec<Vec<Value>> = operation.operands_by_successor(ir).map(<[Value]>::to_vec).collect();
            lists[index].extend(pairs.iter().map(|pair| pair.0[side]));
            operation.set_operands_by_successor(ir, &lists);
        }
    }
    to_twin.into_iter().for_each(|branch| branch.operation.set_successor(ir, branch.index, leader));
    twin.erase(ir);
    Some(())
}
