//! The operations that data clauses are split into.

use marlstone_ir::{Arena, Operation, Result, SymbolTables, bail, definition::AttributeKind, ensure, kinds::*};

use crate::*;

pub(crate) fn bounds(bounds: BoundsOperation, ir: &Arena) -> Result<()> {
    ensure!(bounds.extent(ir).or(bounds.upperbound(ir)).is_some(), "needs an extent or an upper bound");
    Ok(())
}

/// The clauses that an operation can be a part of.
fn origins(name: &str) -> &'static [DataClause] {
    use DataClause::*;
    match name {
        "acc.private" => &[Private],
        "acc.firstprivate" | "acc.firstprivate_map" => &[Firstprivate],
        "acc.reduction" => &[Reduction],
        "acc.deviceptr" => &[DevicePtr],
        "acc.present" => &[Present],
        "acc.copyin" => &[Copyin, CopyinReadonly, Copy, Reduction],
        "acc.create" => &[Create, CreateZero, Copyout, CopyoutZero],
        "acc.nocreate" => &[NoCreate],
        "acc.attach" => &[Attach],
        "acc.update_device" => &[UpdateDevice],
        "acc.use_device" => &[UseDevice],
        "acc.declare_device_resident" => &[DeviceResident],
        "acc.declare_link" => &[Link],
        "acc.cache" => &[Cache, CacheReadonly],
        "acc.copyout" => &[Copyout, CopyoutZero, Copy, Reduction],
        "acc.update_host" => &[UpdateHost, UpdateSelf],
        "acc.delete" => &[Delete, Create, CreateZero, Copyin, CopyinReadonly, Present, NoCreate, DeviceResident, Link],
        "acc.detach" => &[Detach, Attach],
        _ => &[],
    }
}

fn allowed_modifiers(name: &str) -> DataClauseModifier {
    let of_copies = DataClauseModifier::ALWAYS | DataClauseModifier::CAPTURE;
    match name {
        "acc.copyin" => of_copies | DataClauseModifier::READONLY,
        "acc.create" | "acc.copyout" => of_copies | DataClauseModifier::ZERO,
        "acc.delete" => of_copies | DataClauseModifier::READONLY | DataClauseModifier::ZERO,
        "acc.cache" => DataClauseModifier::READONLY,
        _ => DataClauseModifier::NONE,
    }
}

/// The recipe that an operation which makes private copies needs.
fn recipe_name(name: &str) -> Option<&'static str> {
    match name {
        "acc.private" => Some("acc.private.recipe"),
        "acc.firstprivate" => Some("acc.firstprivate.recipe"),
        "acc.reduction" => Some("acc.reduction.recipe"),
        _ => None,
    }
}

pub(crate) fn data_clause(operation: Operation, ir: &Arena) -> Result<()> {
    // It only looks an address up, on behalf of any clause.
    if operation.is::<GetDevicePtrOperation>(ir) {
        return Ok(());
    }
    let name = operation.name(ir);
    let is_implicit_copy = operation.cast::<CopyinOperation>(ir).is_some_and(|copy| copy.implicit(ir));
    if let Some(clause) = operation.attribute(ir, "dataClause").and_then(DataClause::decode) {
        ensure!(is_implicit_copy || origins(name).contains(&clause), "cannot be a part of an `{clause}` clause");
    }
    let modifiers = operation.attribute(ir, "modifiers").and_then(DataClauseModifier::decode).unwrap_or_default();
    ensure!(allowed_modifiers(name).contains(modifiers), "cannot have the modifiers `{modifiers}`");
    let Some(host) = operation.values_of(ir, "var").first().map(|variable| variable.ty(ir)) else { return Ok(()) };
    let held = operation.attribute(ir, "varType").and_then(AnyType::decode);
    ensure!(held != Some(host), "needs as its `varType` what {host} points to");
    let is_private = recipe_name(name).is_some() || name == "acc.firstprivate_map";
    ensure!(is_private || operation.values_of(ir, "acc_var")[0].ty(ir) == host, "needs {host} on the device too");
    ensure!(recipe_name(name).is_none() || operation.attribute(ir, "recipe").is_some(), "needs a recipe");
    Ok(())
}

pub(crate) fn recipe_symbol(operation: Operation, ir: &Arena, tables: &mut SymbolTables) -> Result<()> {
    if let Some(expected) = recipe_name(operation.name(ir))
        && let Some(symbol) = operation.attribute(ir, "recipe").and_then(SymbolRef::decode)
        && tables.resolve(ir, operation, symbol).is_none_or(|recipe| recipe.name(ir) != expected)
    {
        bail!("needs {symbol} to be an {expected}");
    }
    Ok(())
}
