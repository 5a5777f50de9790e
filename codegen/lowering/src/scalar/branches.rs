//! Shortens the ways through a function's blocks.

use marlstone_arith::CmpIOperation;
use marlstone_cf::BranchOperation;
use marlstone_ir::{
    ApInt, Arena, Block, BoolAttribute, InsertionPoint, IntegerAttribute, Operation, Region, Use, Value,
    interfaces::TakenSuccessor, rewrite::erase_unreachable_blocks,
};
use marlstone_llvm::{Editor, PointerType};

/// The one edge into a block, if it has exactly one.
pub(super) fn only_entrance(block: Block, ir: &Arena) -> Option<Use> {
    let mut edges = block.uses(ir);
    edges.next().filter(|_| edges.next().is_none())
}

/// Sends an edge to another block, with other values.
pub(super) fn redirect(edge: Use, target: Block, passed: Vec<Value>, ir: &mut Arena) {
    let mut lists: Vec<Vec<Value>> = edge.operation.operands_by_successor(ir).map(<[Value]>::to_vec).collect();
    lists[edge.index] = passed;
    edge.operation.set_operands_by_successor(ir, &lists);
    edge.operation.set_successor(ir, edge.index, target);
}

/// Replaces a block's terminator by a plain branch.
pub(super) fn end_with_branch(block: Block, target: Block, passed: &[Value], ir: &mut Arena) {
    let old = block.last_operation(ir).expect("a block has a terminator");
    let emitter = &mut crate::Emitter::before(ir, old);
    BranchOperation::builder(emitter.location).dest_operands(passed).dest(target).build(emitter);
    old.erase(ir);
}

/// Joins a block and the one that only it leads to. Says whether there was such a one.
pub(super) fn absorb_successor(block: Block, ir: &mut Arena) -> bool {
    let Some(branch) = block.last_operation(ir).and_then(|last| last.cast::<BranchOperation>(ir)) else { return false };
    let next = branch.dest(ir);
    if next == block || only_entrance(next, ir).is_none() {
        return false;
    }
    for (argument, value) in next.arguments(ir).to_vec().into_iter().zip(branch.operands(ir).to_vec()) {
        argument.replace_all_uses_with(ir, value);
    }
    branch.erase(ir);
    next.move_operations_to(ir, InsertionPoint::End(block));
    next.erase(ir);
    true
}

/// Where a block only tests its argument, an edge that passes a constant goes straight on. Front ends make such
/// blocks of `&&`, of a `break` or `return` that leaves a scope, and of a result that is checked.
///
/// The block then no longer dominates what follows. So its arguments that are used there go through new allocations, which
/// the caller is to promote. Says whether it has changed anything.
pub(super) fn thread_jumps(body: Region, ir: &mut Arena) -> bool {
    let mut has_changed = false;
    for block in body.reverse_post_order(ir).into_iter().skip(1) {
        let Some(branch) = only_branch(block, ir).filter(|branch| !branch.successors(ir).contains(&block)) else {
            continue;
        };
        let shortcuts: Vec<(Use, usize)> =
            block.uses(ir).filter_map(|edge| Some((edge, taken(edge, branch, ir)?))).collect();
        let is_used_later = |argument: &Value| argument.users(ir).any(|user| user.parent_block(ir) != Some(block));
        let lasting: Vec<Value> = block.arguments(ir).iter().copied().filter(is_used_later).collect();
        if shortcuts.is_empty() || !lasting.iter().all(|value| marlstone_llvm::is_compatible(value.ty(ir))) {
            continue;
        }
        let slots: Vec<(usize, Value)> = lasting.into_iter().map(|it| (it.index(ir), demote(it, branch, ir))).collect();
        for (edge, successor) in shortcuts {
            let given = edge.operation.successor_operands(ir, edge.index).expect("it passes a constant").to_vec();
            let substitute =
                |&value: &Value| block.arguments(ir).iter().position(|&it| it == value).map_or(value, |it| given[it]);
            let passed: Vec<Value> =
                branch.successor_operands(ir, successor).unwrap_or_default().iter().map(substitute).collect();
            let (location, target) = (branch.location(ir), branch.successors(ir)[successor]);

            let detour = ir.create_block();
            body.insert_block(ir, detour, Some(block));
            let editor = &mut Editor::new(ir, InsertionPoint::End(detour), location);
            slots.iter().for_each(|&(position, slot)| editor.store(given[position], slot, None));
            BranchOperation::builder(location).dest_operands(&passed).dest(target).build(&mut **editor);
            redirect(edge, detour, Vec::new(), ir);
        }
        has_changed = true;
    }
    erase_unreachable_blocks(body, ir);
    has_changed
}

/// A block's terminator, if all that comes before it is the comparison that it branches on.
fn only_branch(block: Block, ir: &Arena) -> Option<Operation> {
    let (first, last) = (block.first_operation(ir)?, block.last_operation(ir)?);
    let is_its_test = || {
        first.is::<CmpIOperation>(ir)
            && first.next(ir) == Some(last)
            && first.results(ir)[0].single_use(ir) == Some(Use { operation: last, index: 0 })
            && last.interface::<TakenSuccessor>(ir).is_some()
    };
    (first == last || is_its_test()).then_some(last)
}

/// The successor that such a branch takes, for whoever comes by an edge.
fn taken(edge: Use, branch: Operation, ir: &Arena) -> Option<usize> {
    let decide = branch.interface::<TakenSuccessor>(ir)?;
    let (block, flag) = (branch.parent_block(ir)?, branch.operands(ir)[0]);
    let passed = |value: Value| {
        let position = block.arguments(ir).iter().position(|&argument| argument == value)?;
        edge.operation.successor_operands(ir, edge.index)?[position].constant(ir)
    };
    let Some(test) = flag.defined_by::<CmpIOperation>(ir).filter(|test| test.parent_block(ir) == Some(block)) else {
        return decide.0(branch, ir, passed(flag)?);
    };
    let [lhs, rhs] = [passed(test.lhs(ir))?, test.rhs(ir).constant(ir)?].map(|it| it.cast::<IntegerAttribute>());
    let holds = test.predicate(ir).holds(lhs?.value(), rhs?.value());
    decide.0(branch, ir, *BoolAttribute::new(ir.context(), holds))
}

/// Stores a block's argument in a new allocation, and makes other blocks load it from there.
fn demote(argument: Value, branch: Operation, ir: &mut Arena) -> Value {
    let entry = branch.parent_region(ir).and_then(|body| body.entry_block(ir)).expect("the branch is in a function");
    let (ty, location) = (argument.ty(ir), branch.location(ir));
    let editor =
        &mut Editor::new(ir, InsertionPoint::Before(entry.first_operation(ir).expect("it is not empty")), location);
    let one = editor.integer(ApInt::one(32));
    let pointer = *PointerType::new(editor.context(), 0);
    let slot = editor.alloca(ty, one, pointer).res(editor);
    let is_later = |used: &Use| used.operation.parent_block(ir) != branch.parent_block(ir);
    for used in argument.uses(ir).filter(is_later).collect::<Vec<_>>() {
        let loaded = Editor::before(ir, used.operation).load(ty, slot, None);
        used.operation.set_operand(ir, used.index, loaded);
    }
    Editor::before(ir, branch).store(argument, slot, None);
    slot
}
