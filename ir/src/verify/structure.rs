//! The rules that hold for all operations, registered or not.

use crate::{
    Arena, Block, Diagnostic, Dominance, Operation, Result, Traits, Value, ValueOwner, bail, ensure,
    interfaces::{AllowsUnknownOperations, AttributeVerifier},
};

#[inline]
pub(super) fn verify_discardable_attributes(operation: Operation, ir: &Arena) -> Result<()> {
    if !operation.has_discardable_attributes(ir) {
        return Ok(());
    }
    for (name, value) in operation.discardable_attributes(ir).iter() {
        let dialect = name.as_str().split_once('.').and_then(|(prefix, _)| ir.context().dialect(prefix));
        if let Some(AttributeVerifier(verify)) = dialect.and_then(|dialect| ir.context().dialect_interface(dialect)) {
            verify(operation, ir, name.as_str(), value)?;
        }
    }
    Ok(())
}

pub(super) fn verify_unregistered(operation: Operation, ir: &Arena) -> Result<()> {
    let name = operation.name(ir);
    if let Some((dialect, _)) = name.split_once('.').filter(|(_, rest)| !rest.is_empty())
        && let Some(registered) = ir.context().dialect(dialect)
    {
        let is_open = ir.context().dialect_interface::<AllowsUnknownOperations>(registered).is_some();
        ensure!(is_open, "is not an operation of the `{dialect}` dialect");
        return Ok(());
    }
    ensure!(
        ir.context().allows_unregistered_dialects(),
        "belongs to no registered dialect; --allow-unregistered-dialect keeps such operations"
    );
    Ok(())
}

pub(super) fn verify_successors_are_last(operation: Operation, ir: &Arena) -> Result<()> {
    ensure!(
        operation.successors(ir).is_empty() || operation.next(ir).is_none(),
        "has successors, so it must be the last in its block"
    );
    Ok(())
}

pub(super) fn verify_regions(operation: Operation, ir: &Arena) -> Result<()> {
    for entry in operation.regions(ir).iter().filter_map(|region| region.entry_block(ir)) {
        let may_branch = !operation.has(ir, Traits::GraphRegions);
        ensure!(may_branch || entry.next(ir).is_none(), "takes at most one block in a graph region");
        ensure!(entry.uses(ir).next().is_none(), "has a region that branches to its own entry block");
    }
    Ok(())
}

fn needs_terminator(block: Block, ir: &Arena) -> bool {
    let Some(region) = block.parent_region(ir) else { return false };
    region.single_block(ir).is_none()
        || region.parent_operation(ir).is_some_and(|it| !it.might_have(ir, Traits::NoTerminator))
}

pub(super) fn verify_block_start(block: Block, ir: &Arena) -> Result<()> {
    ensure!(!block.is_empty(ir) || !needs_terminator(block, ir), "has an empty block, which needs a terminator");
    Ok(())
}

pub(super) fn verify_block_end(block: Block, ir: &Arena) -> Result<()> {
    let Some(last) = block.last_operation(ir) else { return Ok(()) };
    if last.successors(ir).iter().any(|successor| successor.parent_region(ir) != block.parent_region(ir)) {
        return Err(last.error(ir, "branches to a block of another region"));
    }
    if needs_terminator(block, ir) && !last.might_have(ir, Traits::Terminator) {
        return Err(last.error(ir, "ends its block but is not a terminator"));
    }
    Ok(())
}

#[inline]
pub(super) fn verify_branch(operation: Operation, ir: &Arena) -> Result<()> {
    let successors = operation.successors(ir);
    if successors.is_empty() {
        return Ok(());
    }
    for (index, (successor, range)) in successors.iter().zip(operation.successor_operand_ranges(ir)).enumerate() {
        let Some(passed) = operation.operands(ir).get(range) else {
            bail!("has too few operands for successor {index}");
        };
        let (given, taken) = (passed.len(), successor.arguments(ir).len());
        ensure!(given == taken, "passes {given} values to successor {index}, which takes {taken}");
        for (value, expected) in passed.iter().zip(successor.argument_types(ir)) {
            ensure!(value.ty(ir) == expected, "passes {} to successor {index}, which takes {expected}", value.ty(ir));
        }
    }
    Ok(())
}

/// Checks dominance and isolation.
#[inline]
pub(super) fn verify_operands(user: Operation, ir: &Arena, dominance: &mut Dominance) -> Result<()> {
    for (index, &operand) in user.operands(ir).iter().enumerate() {
        let is_plainly_before = match operand.owner(ir) {
            ValueOwner::Operation(definition) => definition.is_before(ir, user),
            ValueOwner::Block(block) => user.parent_block(ir) == Some(block),
        };
        if !is_plainly_before {
            verify_use(user, ir, index, operand, dominance)
                .map_err(|error| error.with_note("its definition", operand.location(ir).position()))?;
        }
    }
    Ok(())
}

fn verify_use(user: Operation, ir: &Arena, index: usize, operand: Value, dominance: &mut Dominance) -> Result<()> {
    let fault =
        |reason: &dyn std::fmt::Display| -> Diagnostic { user.error(ir, format_args!("operand {index} {reason}")) };
    let home = operand.parent_region(ir);
    let crossed =
        user.ancestors(ir).take_while(|it| it.parent_region(ir) != home).filter_map(|it| it.parent_operation(ir));
    if let Some(barrier) = crossed.into_iter().find(|outer| outer.has(ir, Traits::IsolatedFromAbove)) {
        return Err(fault(&format_args!("is not defined around it within the isolated '{}'", barrier.name(ir))));
    }
    let is_reachable = user.parent_block(ir).is_some_and(|block| dominance.is_reachable(ir, block));
    if is_reachable && !dominance.value_dominates(ir, operand, user) {
        return Err(fault(&"is not defined on every path to this use"));
    }
    Ok(())
}
