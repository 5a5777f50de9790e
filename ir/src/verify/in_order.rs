//! The checks in the order in which mlir-opt makes them, which decides the fault that is reported.

use super::{blocks, fields, inference, relations, structure, traits};
use crate::{Arena, Dominance, Operation, Result, SymbolTables, Traits};

pub(super) fn verify(root: Operation, ir: &Arena) -> Result<()> {
    root.walk(ir).try_for_each(|operation| fields::verify_layout(operation, ir))?;
    verify_with_uses(root, ir)
}

fn verify_with_uses(operation: Operation, ir: &Arena) -> Result<()> {
    verify_tree(operation, ir)?;
    let mut dominance = Dominance::new();
    // The insides of isolated operations have had their own turn.
    let is_isolated = |nested: Operation| nested.has(ir, Traits::IsolatedFromAbove);
    for_each_inside(operation, ir, is_isolated, |user| structure::verify_operands(user, ir, &mut dominance))
}

fn for_each_inside(
    root: Operation,
    ir: &Arena,
    is_closed: impl Fn(Operation) -> bool,
    mut verify: impl FnMut(Operation) -> Result<()>,
) -> Result<()> {
    let mut walk = root.walk(ir);
    walk.next();
    while let Some(operation) = walk.next() {
        verify(operation)?;
        if is_closed(operation) {
            walk.skip_nested();
        }
    }
    Ok(())
}

/// Isolated operations come after all their siblings.
fn verify_tree(operation: Operation, ir: &Arena) -> Result<()> {
    let blame = |diagnostic| operation.blame(ir, diagnostic);
    verify_on_entry(operation, ir).map_err(blame)?;
    let is_isolated = |nested: &Operation| nested.has(ir, Traits::IsolatedFromAbove);
    for block in blocks(operation, ir) {
        structure::verify_block_start(block, ir).map_err(blame)?;
        block.operations(ir).filter(|nested| !is_isolated(nested)).try_for_each(|nested| verify_tree(nested, ir))?;
        structure::verify_block_end(block, ir)?;
    }
    for block in blocks(operation, ir) {
        block.operations(ir).filter(is_isolated).try_for_each(|nested| verify_with_uses(nested, ir))?;
    }
    verify_on_exit(operation, ir).map_err(blame)
}

fn verify_on_entry(operation: Operation, ir: &Arena) -> Result<()> {
    structure::verify_successors_are_last(operation, ir)?;
    structure::verify_discardable_attributes(operation, ir)?;
    if operation.is_registered(ir) {
        fields::verify_value_types(operation, ir)?;
        fields::verify_block_counts(operation, ir)?;
        traits::verify_structural_traits(operation, ir)?;
        traits::verify_type_traits(operation, ir)?;
        relations::verify_type_rules(operation, ir)?;
        relations::verify_other_rules(operation, ir)?;
        structure::verify_branch(operation, ir)?;
        operation.definition(ir).verify.map_or(Ok(()), |verify| verify(operation, ir))?;
        inference::verify_inferred_results(operation, ir)?;
    }
    structure::verify_regions(operation, ir)
}

fn verify_on_exit(operation: Operation, ir: &Arena) -> Result<()> {
    if !operation.is_registered(ir) {
        return structure::verify_unregistered(operation, ir);
    }
    relations::verify_implicit_terminator(operation, ir)?;
    if operation.has(ir, Traits::SymbolTable) {
        traits::verify_unique_symbols(operation, ir)?;
        let (mut tables, is_closed) = (SymbolTables::new(), |nested| traits::hides_outer_symbols(nested, ir));
        for_each_inside(operation, ir, is_closed, |user| traits::verify_symbol_uses(user, ir, &mut tables))?;
    }
    operation.definition(ir).verify_regions.map_or(Ok(()), |verify| verify(operation, ir))
}
