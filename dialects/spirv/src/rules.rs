//! The rules that many declarations share.

use marlstone_ir::definition::{AttributeKind, Rule};
use marlstone_ir::{Arena, Operation, Result, Traits, Type, ensure};
use marlstone_parser::prelude::*;

use crate::{CooperativeMatrixType, GraphARMOperation, Scope};

/// The operations around this one, up to the nearest symbol table.
fn surroundings(operation: Operation, ir: &Arena) -> impl Iterator<Item = Operation> {
    std::iter::successors(operation.parent_operation(ir), |outer| outer.parent_operation(ir))
        .take_while(|outer| !outer.has(ir, Traits::SymbolTable))
}

pub(crate) const IN_FUNCTION: Rule = check(|operation, ir| {
    let is_inside = surroundings(operation, ir).any(|outer| outer.interface::<Callable>(ir).is_some());
    ensure!(is_inside, "must stand in a function");
    Ok(())
});

pub(crate) const IN_GRAPH: Rule = check(|operation, ir| {
    ensure!(surroundings(operation, ir).any(|outer| outer.is::<GraphARMOperation>(ir)), "must stand in a graph");
    Ok(())
});

pub(crate) const IN_MODULE: Rule = check(|operation, ir| {
    let is_inside = operation.parent_operation(ir).is_some_and(|parent| parent.has(ir, Traits::SymbolTable));
    ensure!(is_inside, "must stand directly in a module");
    Ok(())
});

/// As the trait `SameOperandsAndResultShape`, which does not know that cooperative matrices have a shape.
pub(crate) const SAME_SHAPES: Rule = check(|operation, ir| {
    let extents = |ty: Type| ty.cast::<CooperativeMatrixType>().map(|matrix| [matrix.rows(), matrix.columns()]);
    let result = operation.results(ir)[0].ty(ir);
    for operand in operation.operand_types(ir) {
        let is_alike = operand.shape() == result.shape() && extents(operand) == extents(result);
        ensure!(is_alike, "needs {operand} and {result} to have one shape");
    }
    Ok(())
});

pub(crate) const IN_SUBGROUP: Rule = check(|operation, ir| verify_scope(operation, ir, &[Scope::Subgroup]));

pub(crate) const IN_WORKGROUP_OR_SUBGROUP: Rule =
    check(|operation, ir| verify_scope(operation, ir, &[Scope::Workgroup, Scope::Subgroup]));

fn verify_scope(operation: Operation, ir: &Arena, allowed: &[Scope]) -> Result<()> {
    if let Some(scope) = operation.attribute(ir, "execution_scope").and_then(Scope::decode) {
        ensure!(allowed.contains(&scope), "cannot run in the scope {scope}");
    }
    Ok(())
}
