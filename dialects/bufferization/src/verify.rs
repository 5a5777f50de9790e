//! The checks that no declaration can state.

use marlstone_ir::interfaces::EffectKind;
use marlstone_ir::{Arena, Attribute, Operation, Result, StringAttribute, Type, bail, ensure};
use marlstone_support::verify_dynamic_size_count;

use crate::{AllocTensorOperation, DeallocOperation, MaterializeInDestinationOperation};

pub(crate) fn alloc_tensor(alloc: AllocTensorOperation, ir: &Arena) -> Result<()> {
    let (ty, sizes) = (alloc.result(ir).ty(ir), alloc.dynamic_sizes(ir));
    let Some(copy) = alloc.copy(ir) else { return verify_dynamic_size_count(ty, sizes) };
    ensure!(sizes.is_empty(), "takes its sizes from `copy`, and cannot be given others");
    ensure!(copy.ty(ir) == ty, "needs `copy` to be {ty}, not {}", copy.ty(ir));
    Ok(())
}

pub(crate) fn dealloc(dealloc: DeallocOperation, ir: &Arena) -> Result<()> {
    ensure!(dealloc.memrefs(ir).len() == dealloc.conditions(ir).len(), "needs one condition for each memref");
    ensure!(dealloc.retained(ir).len() == dealloc.results(ir).len(), "needs one result for each retained memref");
    Ok(())
}

pub(crate) fn materialize_in_destination(materialize: MaterializeInDestinationOperation, ir: &Arena) -> Result<()> {
    let (source, dest) = (materialize.source(ir).ty(ir), materialize.dest(ir).ty(ir));
    ensure!(!(materialize.restrict(ir) && dest.is_tensor()), "can be `restrict` only with a memref destination");
    ensure!(materialize.writable(ir) != dest.is_tensor(), "must be `writable` exactly if its destination is a memref");
    let fits = match (source.shape(), dest.shape()) {
        (Some(source), Some(dest)) => marlstone_ir::shapes_are_compatible(source, dest),
        (source, dest) => source == dest,
    };
    ensure!(fits, "cannot put {source} in {dest}");
    Ok(())
}

/// A tensor and its buffer have exactly one shape.
pub(crate) fn conversion(conversion: Operation, ir: &Arena) -> Result<()> {
    let (from, to) = (conversion.operands(ir)[0].ty(ir), conversion.results(ir)[0].ty(ir));
    ensure!(from.shape() == to.shape(), "needs {from} and {to} to have exactly the same shape");
    Ok(())
}

pub(crate) fn attribute(operation: Operation, ir: &Arena, name: &str, _: Attribute) -> Result<()> {
    ensure!(name == "bufferization.manual_deallocation", "cannot have the attribute `{name}`");
    let effects = operation.own_effects(ir).unwrap_or_default();
    ensure!(
        effects.iter().any(|(kind, _)| matches!(kind, EffectKind::Allocate | EffectKind::Free)),
        "neither allocates nor frees, so it cannot have `{name}`"
    );
    Ok(())
}

pub(crate) fn argument_attribute(function: Operation, ir: &Arena, _: Type, name: &str, value: Attribute) -> Result<()> {
    match name {
        "bufferization.writable" => {
            ensure!(value.is_bool(), "needs `{name}` to be `true` or `false`");
            let has_body = function.regions(ir).iter().any(|body| !body.is_empty(ir));
            ensure!(has_body, "has no body, so its arguments cannot have `{name}`");
        }
        "bufferization.access" => ensure!(
            value
                .cast::<StringAttribute>()
                .is_some_and(|it| ["none", "read", "write", "read-write"].contains(&it.as_str())),
            r#"needs `{name}` to be "none", "read", "write" or "read-write""#
        ),
        "bufferization.buffer_layout" => ensure!(value.is_memref_layout(), "needs `{name}` to be a memref's layout"),
        _ => bail!("cannot have `{name}` on an argument"),
    }
    Ok(())
}
