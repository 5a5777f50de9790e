//! Operations among invocations.

use marlstone_ir::definition::AttributeKind;
use marlstone_ir::{Arena, Operation, Result, Traits, Type, bail, ensure};

use super::{constant_integer, is_constant};
use crate::{constraints::*, *};

pub(crate) fn group_broadcast(broadcast: GroupBroadcastOperation, ir: &Arena) -> Result<()> {
    ensure!(component_count(broadcast.localid(ir).ty(ir)) <= 3, "takes an id of at most three components");
    Ok(())
}

/// The version of the target that the nearest module with one names, or else the first.
fn target_version(module: Operation, ir: &Arena) -> Version {
    let tables = module.ancestors(ir).filter(|outer| outer.has(ir, Traits::SymbolTable));
    let mut targets = tables.filter_map(|table| TargetEnvironment::decode(table.attribute(ir, TARGET_ENVIRONMENT)?));
    targets.next().map_or(Version::V1_0, |target| target.requirements().version())
}

pub(crate) fn subgroup_broadcast(broadcast: GroupNonUniformBroadcastOperation, ir: &Arena) -> Result<()> {
    let version = broadcast.enclosing::<ModuleOperation>(ir).map_or(Version::V1_0, |it| target_version(*it, ir));
    let takes_any_id = version as u32 >= Version::V1_5 as u32;
    ensure!(takes_any_id || is_constant(broadcast.id(ir), ir), "needs a constant id before SPIR-V 1.5");
    Ok(())
}

pub(crate) fn lane_shuffle(shuffle: Operation, ir: &Arena) -> Result<()> {
    ensure!(NOT_SIGNED.accepts(shuffle.operands(ir)[1].ty(ir)), "cannot find an invocation by a signed integer");
    Ok(())
}

pub(crate) fn cluster_size(operation: Operation, ir: &Arena) -> Result<()> {
    let &[size] = operation.values_of(ir, "cluster_size") else { return Ok(()) };
    let Some(size) = constant_integer(size, ir) else { bail!("needs a constant cluster size") };
    ensure!((size as u32).is_power_of_two(), "needs a cluster size that is a power of two, not {size}");
    Ok(())
}

pub(crate) fn reduction(reduction: Operation, ir: &Arena) -> Result<()> {
    let kind = reduction.attribute(ir, "group_operation").and_then(GroupOperation::decode);
    let has_size = !reduction.values_of(ir, "cluster_size").is_empty();
    ensure!(has_size || kind != Some(GroupOperation::ClusteredReduce), "needs a cluster size to reduce clusters");
    cluster_size(reduction, ir)
}

fn verify_block_access<'c>(pointer: Type<'c>, value: Type<'c>) -> Result<()> {
    let component = value.element_type_or_self();
    ensure!(pointee(pointer) == Some(component), "needs a pointer to {component}, not {pointer}");
    Ok(())
}

pub(crate) fn block_read(read: INTELSubgroupBlockReadOperation, ir: &Arena) -> Result<()> {
    verify_block_access(read.ptr(ir).ty(ir), read.value(ir).ty(ir))
}

pub(crate) fn block_write(write: INTELSubgroupBlockWriteOperation, ir: &Arena) -> Result<()> {
    verify_block_access(write.ptr(ir).ty(ir), write.value(ir).ty(ir))
}
