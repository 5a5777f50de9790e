//! What the declarations cannot say.
//!
//! The operations directly in a pattern describe what to match, and those in its `pdl.rewrite` what to make. A matcher
//! reaches everything from one operation, so each handle must be tied to the rest by a use.

use std::collections::HashSet;

use marlstone_ir::definition::{Arity, Field, TypePlan};
use marlstone_ir::{Arena, Operation, OperationDefinition, Result, Value, bail, ensure};

use crate::*;

fn is_in_pattern(operation: Operation, ir: &Arena) -> bool {
    operation.parent_operation(ir).is_some_and(|owner| owner.is::<PatternOperation>(ir))
}

fn is_in_rewrite(operation: Operation, ir: &Arena) -> bool {
    operation.parent_operation(ir).is_some_and(|owner| owner.is::<RewriteOperation>(ir))
}

fn selects_results(operation: Operation, ir: &Arena) -> bool {
    operation.is::<ResultOperation>(ir) || operation.is::<ResultsOperation>(ir)
}

fn users(operation: Operation, ir: &Arena) -> Vec<Operation> {
    operation.results(ir).iter().flat_map(|result| result.users(ir)).collect()
}

/// Naming a result binds nothing, unless that result is used in turn.
pub(crate) fn is_bound(operation: Operation, ir: &Arena) -> Result<()> {
    let has_binding_use = users(operation, ir).into_iter().any(|user| !selects_results(user, ir) || user.is_used(ir));
    ensure!(has_binding_use || !is_in_pattern(operation, ir), "needs a use that binds it to what is matched");
    Ok(())
}

fn is_constant(operation: Operation, ir: &Arena) -> bool {
    operation.inherent_attributes(ir).next().is_some()
}

pub(crate) fn constant_or_bound(types: Operation, ir: &Arena) -> Result<()> {
    if is_constant(types, ir) { Ok(()) } else { is_bound(types, ir) }
}

pub(crate) fn attribute(attribute: AttributeOperation, ir: &Arena) -> Result<()> {
    if attribute.value(ir).is_some() {
        ensure!(attribute.value_type(ir).is_none(), "takes a type or a value, but not both");
        return Ok(());
    }
    ensure!(!is_in_rewrite(attribute.into(), ir), "needs a value in a rewrite");
    is_bound(attribute.into(), ir)
}

pub(crate) fn native_constraint(constraint: Operation, ir: &Arena) -> Result<()> {
    ensure!(!constraint.operands(ir).is_empty(), "needs an argument");
    ensure!(!constraint.result_types(ir).any(|ty| OPERATION.accepts(ty)), "cannot give an operation");
    Ok(())
}

pub(crate) fn native_rewrite(call: Operation, ir: &Arena) -> Result<()> {
    ensure!(!call.operands(ir).is_empty() || !call.results(ir).is_empty(), "needs an argument or a result");
    Ok(())
}

/// There is one name for each attribute of an operation to match or make.
pub fn attribute_names(names: &[&str], values: &[Value]) -> Result<()> {
    ensure!(names.len() == values.len(), "has {} names for {} attributes", names.len(), values.len());
    Ok(())
}

pub(crate) fn operation(operation: OperationOperation, ir: &Arena) -> Result<()> {
    attribute_names(&operation.attribute_value_names(ir), operation.attribute_values(ir))?;
    if is_in_rewrite(operation.into(), ir) {
        let Some(name) = operation.op_name(ir) else { bail!("needs a name in a rewrite") };
        if let Some(definition) = ir.context().operation_definition(name)
            && !infers_result_types(definition)
            && !replaces_earlier_operation(operation, ir)
        {
            let types = operation.type_values(ir);
            let has_fixed_results =
                !definition.results.is_empty() && definition.results.iter().all(|field| field.arity == Arity::One);
            ensure!(!types.is_empty() || !has_fixed_results, "needs result types, which {name} cannot infer");
            ensure!(types.iter().all(|&ty| is_known_type(ty, ir)), "has a result type that nothing determines");
        }
    }
    is_bound(operation.into(), ir)
}

/// Whether an operation of this kind has results whose types follow from its operands and attributes.
pub fn infers_result_types(definition: &OperationDefinition) -> bool {
    let has_fixed_results =
        !definition.results.is_empty() && definition.results.iter().all(|it| it.arity == Arity::One);
    let plan = TypePlan::new(definition, |field| !matches!(field, Field::Result(_)));
    definition.infer.is_some() || has_fixed_results && plan.unknown().is_empty()
}

/// Such an operation takes the result types of the one that it replaces.
fn replaces_earlier_operation(operation: OperationOperation, ir: &Arena) -> bool {
    let made: Operation = operation.into();
    let replacements = operation.op(ir).uses(ir).filter(|it| it.index > 0 && it.operation.is::<ReplaceOperation>(ir));
    replacements.filter_map(|it| it.operation.operands(ir)[0].defining_operation(ir)).any(|replaced| {
        let mut earlier = std::iter::successors(made.previous(ir), |it| it.previous(ir));
        replaced.parent_block(ir) != made.parent_block(ir) || earlier.any(|it| it == replaced)
    })
}

fn is_known_type(handle: Value, ir: &Arena) -> bool {
    let Some(source) = handle.defining_operation(ir) else { return false };
    let matches_it = |user: Operation| {
        !is_in_rewrite(user, ir) && matches!(user.name(ir), "pdl.operand" | "pdl.operands" | "pdl.operation")
    };
    match source.name(ir) {
        "pdl.apply_native_rewrite" => true,
        "pdl.type" | "pdl.types" => is_constant(source, ir) || handle.users(ir).any(matches_it),
        _ => false,
    }
}

pub(crate) fn pattern(pattern: PatternOperation, ir: &Arena) -> Result<()> {
    let body = pattern.body_region(ir);
    let last = body.operations(ir).next_back();
    ensure!(last.is_some_and(|last| last.is::<RewriteOperation>(ir)), "must end in a pdl.rewrite");
    let mut regions = vec![body];
    while let Some(region) = regions.pop() {
        for nested in region.operations(ir) {
            ensure!(nested.name(ir).starts_with("pdl."), "cannot hold {}", nested.name(ir));
            regions.extend(nested.regions(ir));
        }
    }
    ensure!(body.operations(ir).any(|it| it.is::<OperationOperation>(ir)), "needs a pdl.operation to match");

    let mut needed = body.operations(ir).filter(|&it| {
        let is_node =
            selects_results(it, ir) || matches!(it.name(ir), "pdl.operand" | "pdl.operands" | "pdl.operation");
        is_node && users(it, ir).into_iter().any(|user| Some(user) == last || is_in_rewrite(user, ir))
    });
    let Some(first) = needed.next() else { return Ok(()) };
    let reached = connected_to(first, ir);
    ensure!(needed.all(|it| reached.contains(&it)), "matches operations that are not connected");
    Ok(())
}

fn connected_to(start: Operation, ir: &Arena) -> HashSet<Operation> {
    let mut reached = HashSet::new();
    let mut pending = vec![start];
    while let Some(node) = pending.pop() {
        if !is_in_pattern(node, ir) || node.is::<RewriteOperation>(ir) || !reached.insert(node) {
            continue;
        }
        let inputs = match node.cast::<OperationOperation>(ir) {
            Some(operation) => operation.operand_values(ir),
            None if selects_results(node, ir) => node.operands(ir),
            None => &[],
        };
        pending.extend(inputs.iter().filter_map(|input| input.defining_operation(ir)));
        pending.extend(users(node, ir));
    }
    reached
}

pub(crate) fn rewrite(rewrite: RewriteOperation, ir: &Arena) -> Result<()> {
    let has_body = !rewrite.body_region(ir).is_empty(ir);
    ensure!(has_body != rewrite.name(ir).is_some(), "needs either a body or the name of a function");
    ensure!(!has_body || rewrite.external_args(ir).is_empty(), "takes no arguments when it has a body");
    Ok(())
}

/// Each operand is an element of the range that is made, or a range of such elements.
pub fn range_elements(range: Operation, ir: &Arena) -> Result<()> {
    let result = range.results(ir)[0].ty(ir);
    for ty in range.operand_types(ir) {
        ensure!(element_or_self(ty) == element_or_self(result), "cannot put {ty} in {result}");
    }
    Ok(())
}

pub(crate) fn replace(replace: ReplaceOperation, ir: &Arena) -> Result<()> {
    let has_both = replace.repl_operation(ir).is_some() && !replace.repl_values(ir).is_empty();
    ensure!(!has_both, "takes an operation or values, but not both");
    Ok(())
}

pub(crate) fn results(results: ResultsOperation, ir: &Arena) -> Result<()> {
    ensure!(
        results.index(ir).is_some() || VALUES.accepts(results.val(ir).ty(ir)),
        "gives a range when it has no index"
    );
    Ok(())
}
