//! Verifies allocations and globals.

use marlstone_ir::{Arena, ElementsAttribute, Operation, Result, SymbolTables, Traits, bail, ensure};
use marlstone_support::{verify_dynamic_size_count, verify_same_element_type, verify_types_match};

use super::{identity_layout, same_memory_space};
use crate::infer::ranked;
use crate::{AllocaScopeOperation, GetGlobalOperation, GlobalOperation, ReallocOperation};

pub(crate) fn alloc(alloc: Operation, ir: &Arena) -> Result<()> {
    let memref = ranked(alloc.results(ir)[0], ir)?;
    verify_dynamic_size_count(*memref, alloc.values_of(ir, "dynamic_sizes"))?;
    let expected = if memref.has_identity_layout() { 0 } else { memref.layout_map().symbol_count() };
    let found = alloc.values_of(ir, "symbol_operands").len();
    ensure!(found == expected, "needs {expected} symbols for the layout of {memref}, but has {found}");
    Ok(())
}

pub(crate) fn alloca(alloca: Operation, ir: &Arena) -> Result<()> {
    ensure!(
        alloca.ancestors(ir).any(|ancestor| ancestor.might_have(ir, Traits::AutomaticAllocationScope)),
        "must be inside a function or another scope that frees it"
    );
    alloc(alloca, ir)
}

pub(crate) fn alloca_scope(scope: AllocaScopeOperation, ir: &Arena) -> Result<()> {
    let Some(terminator) = scope.body_region(ir).operations(ir).next_back() else { return Ok(()) };
    verify_types_match("result", scope.result_types(ir), "its terminator", terminator.operand_types(ir))
}

pub(crate) fn realloc(realloc: ReallocOperation, ir: &Arena) -> Result<()> {
    let (source, result) = (realloc.source(ir).ty(ir), realloc.result(ir).ty(ir));
    identity_layout(source)?;
    identity_layout(result)?;
    same_memory_space(source, result)?;
    verify_same_element_type(source, result)?;
    verify_dynamic_size_count(result, realloc.dynamic_result_size(ir).as_slice())
}

pub(crate) fn global(global: GlobalOperation, ir: &Arena) -> Result<()> {
    let ty = global.r#type(ir);
    let Some(value) = global.initial_value(ir).filter(|value| !value.is_unit()) else { return Ok(()) };
    let Some(elements) = value.cast::<ElementsAttribute>() else {
        bail!("needs elements or `unit` as its initial value, not {value}");
    };
    verify_same_element_type(ty, *elements.ty())?;
    ensure!(elements.ty().shape() == ty.shape(), "needs an initial value in the shape of {ty}, not {}", elements.ty());
    Ok(())
}

pub(crate) fn global_reference(operation: Operation, ir: &Arena, symbols: &mut SymbolTables) -> Result<()> {
    let Some(reference) = operation.cast::<GetGlobalOperation>(ir) else { return Ok(()) };
    let name = reference.global(ir);
    let Some(global) = symbols.resolve_name(ir, operation, name).and_then(|symbol| symbol.cast::<GlobalOperation>(ir))
    else {
        bail!("names @{name}, which is not a memref.global");
    };
    let (expected, found) = (global.r#type(ir), reference.result(ir).ty(ir));
    ensure!(found == expected, "gives {found}, but @{name} is {expected}");
    Ok(())
}
