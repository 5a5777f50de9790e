//! Compute constructs, loops and the host's directives.

use std::collections::HashSet;

use marlstone_ir::{Arena, Operation, Region, Result, ensure, interfaces::LoopLike};
use marlstone_support::verify_types_match;

use super::devices::*;
use crate::*;

/// The operations whose results a construct takes as its data.
const MAPPINGS: [&str; 7] =
    ["acc.attach", "acc.copyin", "acc.create", "acc.deviceptr", "acc.getdeviceptr", "acc.nocreate", "acc.present"];

fn come_from(construct: Operation, ir: &Arena, field: &str, sources: &[&str]) -> Result<()> {
    for value in construct.values_of(ir, field) {
        let is_known = value.defining_operation(ir).is_some_and(|source| sources.contains(&source.name(ir)));
        ensure!(is_known, "needs each of `{field}` to come from {}", sources.join(" or "));
    }
    Ok(())
}

fn has_data_from(construct: Operation, ir: &Arena, sources: &[&str]) -> Result<()> {
    ensure!(!construct.values_of(ir, "data_clause_operands").is_empty(), "needs `dataOperands`");
    come_from(construct, ir, "data_clause_operands", sources)
}

fn private_operands(construct: Operation, ir: &Arena) -> Result<()> {
    for (field, source) in [
        ("private_operands", "acc.private"),
        ("firstprivate_operands", "acc.firstprivate"),
        ("reduction_operands", "acc.reduction"),
    ] {
        come_from(construct, ir, field, &[source])?;
        let values = construct.values_of(ir, field);
        ensure!(values.iter().collect::<HashSet<_>>().len() == values.len(), "repeats one of `{field}`");
    }
    Ok(())
}

pub(crate) fn compute(construct: Operation, ir: &Arena) -> Result<()> {
    if !construct.is::<KernelsOperation>(ir) {
        private_operands(construct, ir)?;
    }
    groups_per_device(construct, ir, "num_gangs", "numGangs", 3)?;
    per_device(construct, ir, "num_workers", "numWorkers")?;
    per_device(construct, ir, "vector_length", "vectorLength")?;
    queues_per_device(construct, ir)?;
    come_from(construct, ir, "data_clause_operands", &MAPPINGS)
}

pub(crate) fn yields_results(construct: Operation, ir: &Arena) -> Result<()> {
    let exits = construct.regions(ir)[0].blocks(ir).filter_map(|block| block.last_operation(ir));
    for exit in exits.filter(|exit| exit.is::<YieldOperation>(ir) || exit.is::<TerminatorOperation>(ir)) {
        verify_types_match("yielded value", exit.operand_types(ir), "its type", construct.result_types(ir))?;
    }
    Ok(())
}

pub(crate) fn loop_clauses(nest: LoopOperation, ir: &Arena) -> Result<()> {
    let count = nest.upperbound(ir).len();
    if count > 0 {
        ensure!(nest.lowerbound(ir).len() == count && nest.step(ir).len() == count, "needs as many steps as bounds");
        ensure!(
            nest.inclusive_upperbound(ir).is_none_or(|it| it.len() == count),
            "needs one `inclusiveUpperbound` for each bound"
        );
    }
    if let Some(depths) = nest.collapse(ir) {
        let devices = nest.collapse_device_type(ir);
        ensure!(devices.is_some_and(|devices| devices.len() == depths.len()), "needs a device for each `collapse`");
    }
    let gang_operands = nest.gang_operands(ir).len();
    ensure!(
        gang_operands == 0 || nest.gang_operands_arg_type(ir).is_some_and(|kinds| kinds.len() == gang_operands),
        "needs a kind for each operand of `gang`"
    );
    let operation = nest.into();
    for name in
        ["collapseDeviceType", "gang", "worker", "workerNumOperandsDeviceType", "vector", "vectorOperandsDeviceType"]
    {
        distinct_devices(operation, ir, name)?;
    }
    groups_per_device(operation, ir, "gang_operands", "gangOperands", i32::MAX)?;
    groups_per_device(operation, ir, "tile_operands", "tileOperands", i32::MAX)?;
    per_device(operation, ir, "worker_num_operands", "workerNumOperands")?;
    per_device(operation, ir, "vector_operands", "vectorOperands")?;
    loop_mode(operation, ir)?;
    private_operands(operation, ir)?;

    let body = nest.region(ir);
    ensure!(!body.is_empty(ir), "needs a body");
    let has_variables = !body.arguments(ir).is_empty();
    ensure!(!nest.unstructured(ir) || !has_variables, "is unstructured, so it has no induction variables");
    ensure!(nest.unstructured(ir) || nest.results(ir).is_empty(), "may run no iteration, so it cannot give results");
    if nest.unstructured(ir) || has_variables {
        return Ok(());
    }
    holds_loops(body, nest.collapse(ir).into_iter().flatten().max().unwrap_or(1), ir)
}

/// A loop is `auto`, `independent` or `seq`, and only the first two may be parallel.
fn loop_mode(nest: Operation, ir: &Arena) -> Result<()> {
    let mut decided = HashSet::new();
    for device in ["auto_", "independent", "seq"].into_iter().flat_map(|mode| devices(nest, ir, mode)) {
        ensure!(decided.insert(device), "takes only one of `auto_`, `independent` and `seq` for `{device}`");
    }
    ensure!(decided.contains(&DeviceType::None), "needs `auto_`, `independent` or `seq`");
    let sequential = devices(nest, ir, "seq");
    for level in [
        "gang",
        "gangOperandsDeviceType",
        "worker",
        "workerNumOperandsDeviceType",
        "vector",
        "vectorOperandsDeviceType",
    ] {
        let is_both = devices(nest, ir, level).iter().any(|device| sequential.contains(device));
        ensure!(!is_both, "cannot have `gang`, `worker` or `vector` with `seq`");
    }
    Ok(())
}

fn is_loop(operation: Operation, ir: &Arena) -> bool {
    operation.interface::<LoopLike>(ir).is_some() || operation.is::<LoopOperation>(ir)
}

/// A loop without variables stands for the `depth` loops inside it, each of which is in the one before.
fn holds_loops(body: Region, depth: i64, ir: &Arena) -> Result<()> {
    let mut outer = body.parent_operation(ir);
    let mut found = 0;
    for inner in body.walk(ir).filter(|&nested| is_loop(nested, ir)).take(depth.max(0) as usize) {
        let parent =
            std::iter::successors(inner.parent_operation(ir), |it| it.parent_operation(ir)).find(|&it| is_loop(it, ir));
        ensure!(parent == outer, "collapses loops that stand side by side");
        outer = Some(inner);
        found += 1;
    }
    ensure!(found >= depth, "has no induction variables, so it must hold a nest of {depth} loops");
    Ok(())
}

pub(crate) fn data(data: DataOperation, ir: &Arena) -> Result<()> {
    ensure!(!data.operands(ir).is_empty() || data.default_attr(ir).is_some(), "needs an operand or a `defaultAttr`");
    come_from(data.into(), ir, "data_clause_operands", &MAPPINGS)?;
    bare_or_operands(data.into(), ir)
}

pub(crate) fn host_data(data: Operation, ir: &Arena) -> Result<()> {
    has_data_from(data, ir, &["acc.use_device"])
}

pub(crate) fn update(update: Operation, ir: &Arena) -> Result<()> {
    queues_per_device(update, ir)?;
    has_data_from(update, ir, &["acc.update_device", "acc.getdeviceptr"])
}

pub(crate) fn queues(directive: Operation, ir: &Arena) -> Result<()> {
    let has = |field| !directive.values_of(ir, field).is_empty();
    let is_bare = |name| directive.attribute(ir, name).is_some();
    ensure!(!(has("async_operand") && is_bare("async")), "has `async` both with and without an operand");
    ensure!(!has("wait_devnum") || has("wait_operands"), "has a `wait_devnum`, but no queues to wait for");
    let is_wait = directive.is::<WaitOperation>(ir);
    ensure!(is_wait || !(has("wait_operands") && is_bare("wait")), "has `wait` both with and without operands");
    Ok(())
}

pub(crate) fn unstructured_data(directive: Operation, ir: &Arena) -> Result<()> {
    ensure!(!directive.values_of(ir, "data_clause_operands").is_empty(), "needs `dataOperands`");
    queues(directive, ir)?;
    if directive.is::<ExitDataOperation>(ir) {
        return Ok(());
    }
    come_from(directive, ir, "data_clause_operands", &["acc.attach", "acc.create", "acc.copyin"])
}

pub(crate) fn declare(declare: Operation, ir: &Arena) -> Result<()> {
    const SOURCES: [&str; 7] = [
        "acc.copyin",
        "acc.create",
        "acc.deviceptr",
        "acc.getdeviceptr",
        "acc.present",
        "acc.declare_device_resident",
        "acc.declare_link",
    ];
    // With a token, the data is that of the `acc.declare_enter`.
    if declare.is::<DeclareExitOperation>(ir) && !declare.values_of(ir, "token").is_empty() {
        return come_from(declare, ir, "data_clause_operands", &SOURCES);
    }
    has_data_from(declare, ir, &SOURCES)
}

pub(crate) fn on_host(directive: Operation, ir: &Arena) -> Result<()> {
    let is_compute =
        |outer: Operation| matches!(outer.name(ir), "acc.parallel" | "acc.kernels" | "acc.serial" | "acc.loop");
    ensure!(!directive.ancestors(ir).any(is_compute), "cannot stand in a region that runs on the device");
    Ok(())
}

pub(crate) fn set(set: SetOperation, ir: &Arena) -> Result<()> {
    on_host(set.into(), ir)?;
    let has_operand = set.default_async(ir).or(set.device_num(ir)).is_some();
    ensure!(has_operand || set.device_type(ir).is_some(), "needs `default_async`, `device_num` or `device_type`");
    Ok(())
}
