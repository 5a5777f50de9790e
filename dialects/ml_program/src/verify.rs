//! What the declarations cannot say.

use marlstone_ir::{Arena, Operation, Result, SymbolTables, Traits, bail, ensure};
use marlstone_support::{function::CALLABLE, verify_types_match};

use crate::{GlobalLoadConstOperation, GlobalOperation};

pub(crate) fn global(global: GlobalOperation, ir: &Arena) -> Result<()> {
    ensure!(global.is_mutable(ir) || global.value(ir).is_some(), "is immutable, so it needs a value");
    Ok(())
}

/// Looks in every symbol table around the access, from the inside out.
fn accessed(access: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<GlobalOperation> {
    let Some(name) = access.attribute(ir, "global").and_then(|name| name.cast()) else { bail!("names no global") };
    let mut tables = access.ancestors(ir).filter(|table| table.has(ir, Traits::SymbolTable));
    match tables.find_map(|table| symbols.resolve_in(ir, table, name)?.cast(ir)) {
        Some(global) => Ok(global),
        None => bail!("names {name}, which is not an ml_program.global"),
    }
}

pub(crate) fn load(load: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let (global, ty) = (accessed(load, ir, symbols)?, load.results(ir)[0].ty(ir));
    ensure!(
        !(global.is_mutable(ir) && load.is::<GlobalLoadConstOperation>(ir)),
        "cannot take a mutable global as constant"
    );
    ensure!(ty == global.r#type(ir), "cannot load {ty} from a global of {}", global.r#type(ir));
    Ok(())
}

pub(crate) fn store(store: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let (global, ty) = (accessed(store, ir, symbols)?, store.operands(ir)[0].ty(ir));
    ensure!(global.is_mutable(ir), "cannot change an immutable global");
    ensure!(ty == global.r#type(ir), "cannot store {ty} in a global of {}", global.r#type(ir));
    Ok(())
}

pub(crate) fn returned_values(terminator: Operation, ir: &Arena) -> Result<()> {
    let Some(function) = terminator.parent_operation(ir) else { return Ok(()) };
    let results = (CALLABLE.result_types)(function, ir);
    verify_types_match("operand", terminator.operand_types(ir), "the function's type", results.into_iter())
}
