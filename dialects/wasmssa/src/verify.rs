//! What the declarations cannot say.

use marlstone_ir::{Arena, Operation, Result, SymbolTables, ensure};
use marlstone_support::{function, verify_types_match};

use crate::*;

/// Levels count outward from zero, through the blocks, loops and conditionals directly around a branch.
fn verify_label(branch: Operation, ir: &Arena, level: i64) -> Result<()> {
    let is_level =
        |it: &Operation| it.is::<BlockOperation>(ir) || it.is::<LoopOperation>(ir) || it.is::<IfOperation>(ir);
    let around = std::iter::successors(branch.parent_operation(ir), |outer| outer.parent_operation(ir));
    let depth = around.take_while(is_level).count();
    ensure!(level < depth as i64, "leaves level {level}, but stands in {depth} levels of nesting");
    Ok(())
}

pub(crate) fn block_return(branch: Operation, ir: &Arena) -> Result<()> {
    verify_label(branch, ir, 0)
}

pub(crate) fn branch_if(branch: BranchIfOperation, ir: &Arena) -> Result<()> {
    verify_label(*branch, ir, branch.exit_level(ir))
}

pub(crate) fn function(function: FuncOperation, ir: &Arena) -> Result<()> {
    let ty = function.function_type(ir);
    function::verify_attribute_lists(*function, ir, ty.inputs().len(), ty.results().len())?;
    let Some(entry) = function.body(ir).entry_block(ir) else { return Ok(()) };
    let locals = ty.inputs().iter().map(|input| *LocalRefType::new(ir.context(), input));
    verify_types_match("block argument", entry.argument_types(ir), "its type", locals)
}

pub(crate) fn global(global: GlobalOperation, ir: &Arena) -> Result<()> {
    for nested in global.initializer(ir).operations(ir) {
        let is_constant = nested.is::<ConstOperation>(ir) || nested.is::<GlobalGetOperation>(ir);
        ensure!(is_constant || nested.is::<ReturnOperation>(ir), "cannot use '{}' in its initializer", nested.name(ir));
    }
    Ok(())
}

/// Only imported globals have their values by the time that the others are initialized.
pub(crate) fn global_get(user: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let read = user.cast::<GlobalGetOperation>(ir).filter(|_| user.enclosing::<GlobalOperation>(ir).is_some());
    let Some(name) = read.map(|read| read.global(ir)) else { return Ok(()) };
    let import = symbols.resolve_name(ir, user, name).and_then(|it| it.cast::<GlobalImportOperation>(ir));
    ensure!(import.is_some_and(|it| !it.is_mutable(ir)), "needs @{name} to be an imported global that is not mutable");
    Ok(())
}

pub(crate) fn extend(extend: ExtendLowBitsSOperation, ir: &Arena) -> Result<()> {
    let (bits, ty) = (extend.bits_to_take(ir).to_i64(), extend.input(ir).ty(ir));
    ensure!(matches!(bits, 8 | 16 | 32), "takes 8, 16 or 32 bits, not {bits}");
    ensure!(Some(bits) < ty.bit_width().map(i64::from), "must take fewer bits than {ty} has");
    Ok(())
}

pub(crate) fn reinterpret(cast: ReinterpretOperation, ir: &Arena) -> Result<()> {
    let (source, target) = (cast.input(ir).ty(ir), cast.result(ir).ty(ir));
    ensure!(source != target && source.bit_width() == target.bit_width(), "cannot read {source} as {target}");
    Ok(())
}
