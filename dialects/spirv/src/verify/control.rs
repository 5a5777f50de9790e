//! Branches, calls and structured control flow.

use marlstone_ir::{Arena, Block, Operation, Region, Result, SymbolTables, bail, ensure};
use marlstone_support::function;

use crate::*;

pub(crate) fn weights(branch: BranchConditionalOperation, ir: &Arena) -> Result<()> {
    let Some(weights) = branch.branch_weights(ir) else { return Ok(()) };
    ensure!(weights.len() == 2, "has {} weights for 2 successors", weights.len());
    ensure!(weights != [0, 0], "needs a weight that is not zero");
    Ok(())
}

pub(crate) fn switch(switch: SwitchOperation, ir: &Arena) -> Result<()> {
    let (literals, targets) = (switch.literals(ir), switch.targets(ir).len());
    let selector = switch.selector(ir).ty(ir);
    ensure!(literals.is_none_or(|literals| literals.element_type() == selector), "needs literals of type {selector}");
    ensure!(literals.map_or(0, |literals| literals.len()) == targets, "needs a literal for each of {targets} targets");
    let segments = switch.case_operand_segments(ir);
    let total: usize = segments.iter().map(|&count| count as usize).sum();
    let fits = segments.len() == targets && total == switch.target_operands(ir).len();
    ensure!(fits, "needs `case_operand_segments` to divide its operands among its targets");
    Ok(())
}

pub(crate) fn unreachable(terminator: Operation, ir: &Arena) -> Result<()> {
    ensure!(!terminator.parent_block(ir).is_some_and(|block| block.is_entry(ir)), "cannot end an entry block");
    Ok(())
}

pub(crate) fn callee(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(call) = user.cast::<FunctionCallOperation>(ir) else { return Ok(()) };
    let name = call.callee(ir);
    let is_function = symbols.resolve_name(ir, user, name).is_some_and(|callee| callee.is::<FuncOperation>(ir));
    ensure!(is_function, "calls @{name}, which is no 'spirv.func'");
    function::verify_call(user, ir, symbols)
}

/// The blocks before the merge block, or `None` if the region is empty.
fn blocks_before_merge(body: Region, ir: &Arena) -> Result<Option<Vec<Block>>> {
    let mut blocks: Vec<_> = body.blocks(ir).collect();
    let Some(merge) = blocks.pop() else { return Ok(None) };
    let is_merge = |operation: Operation| operation.is::<MergeOperation>(ir);
    ensure!(merge.first_operation(ir).is_some_and(is_merge), "needs a last block with only 'spirv.mlir.merge'");
    ensure!(!blocks.iter().filter_map(|block| block.last_operation(ir)).any(is_merge), "merges only in its last block");
    Ok(Some(blocks))
}

pub(crate) fn selection(selection: SelectionOperation, ir: &Arena) -> Result<()> {
    let blocks = blocks_before_merge(selection.body(ir), ir)?;
    ensure!(blocks.is_none_or(|blocks| !blocks.is_empty()), "needs a header block");
    Ok(())
}

pub(crate) fn structured_loop(construct: LoopOperation, ir: &Arena) -> Result<()> {
    let Some(blocks) = blocks_before_merge(construct.body(ir), ir)? else { return Ok(()) };
    let [entry, header, ref body @ .., latch] = blocks[..] else {
        bail!("needs an entry, a header and a continue block");
    };
    let branch = entry.first_operation(ir).and_then(|first| first.cast::<BranchOperation>(ir));
    ensure!(branch.is_some_and(|it| it.target(ir) == header), "needs an entry block that only branches to the header");
    let repeats = |block: &Block| block.successors(ir).contains(&header);
    ensure!(repeats(&latch), "needs its continue block, the last but one, to branch to the header");
    ensure!(!body.iter().any(repeats), "goes back to its header only from the continue block");
    Ok(())
}
