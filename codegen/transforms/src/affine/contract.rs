//! Shrinking a buffer whose contents live for only one iteration of a nest.

use marlstone_affine::{Access, Applied, ForOperation};
use marlstone_ir::{Arena, InsertionPoint, MemRefType, Operation, Value};
use marlstone_memref as memref;
use marlstone_support::editing::set_values;

use super::footprint::element_bytes;
use super::staging::space_attribute;
use crate::analysis::facts::Facts;

/// Where small buffers go.
#[derive(Clone, Copy)]
pub(super) struct FastMemory {
    pub space: u32,
    pub most_bytes: u64,
}

/// Gives size 1 to each dimension of an allocation that all its accesses index by the same counter of `band`.
///
/// Iterations that differ in such a counter share no element. They may take turns with one, provided that no loop further
/// out comes back to an element, so only the outermost loops count, for as long as each indexes a dimension.
pub(super) fn contract(buffer: Value, band: &[ForOperation], fast: Option<FastMemory>, ir: &mut Arena) -> Option<()> {
    let allocation = buffer.defining_operation(ir)?;
    let block = band[0].parent_block(ir)?;
    let ty = buffer.ty(ir).cast::<MemRefType>().filter(|ty| ty.has_identity_layout())?;
    let is_local = allocation.is::<memref::AllocOperation>(ir) || allocation.is::<memref::AllocaOperation>(ir);
    let accesses: Vec<Operation> = buffer.users(ir).filter(|user| !user.is::<memref::DeallocOperation>(ir)).collect();
    let is_inner_access = |access: &Operation| {
        matches!(access.name(ir), "affine.load" | "affine.store")
            && !access.values_of(ir, "value").contains(&buffer)
            && band[band.len() - 1].contains(ir, *access)
    };
    if !is_local || allocation.parent_block(ir) != Some(block) || !accesses.iter().all(is_inner_access) {
        return None;
    }
    let mut facts = Facts::new(ir);
    let indices = accesses.iter().map(|&access| Some(facts.results(Access::of(access, ir)?.indices)));
    let indices: Vec<_> = indices.collect::<Option<_>>()?;
    let mut axes = Vec::new();
    for r#loop in band {
        let counter = facts.term(r#loop.induction_variable(ir));
        let follows_counter = |&axis: &usize| {
            (indices[0][axis].clone() - counter.clone()).as_constant().is_some()
                && indices.iter().all(|index| index[axis] == indices[0][axis])
        };
        let Some(axis) = (0..ty.rank()).find(follows_counter) else { break };
        axes.push(axis);
    }
    let mut shape = ty.shape().to_vec();
    axes.iter().for_each(|&axis| shape[axis] = 1);
    let mut contracted = MemRefType::new(&shape, ty.element_type(), None, ty.memory_space());
    let count = contracted.element_count()?.unsigned_abs();
    if let Some(fast) = fast
        && element_bytes(ty.element_type()).is_some_and(|bytes| bytes.saturating_mul(count) <= fast.most_bytes)
    {
        contracted = contracted.with_memory_space(space_attribute(fast.space, ir));
    }

    for access in accesses {
        let mut indices = Applied::from(Access::of(access, ir)?.indices);
        axes.iter().for_each(|&axis| indices.results[axis] = 0.into());
        indices.canonicalize(ir);
        set_values(access, ir, "indices", &indices.operands());
        indices.set_map_of(access, "map", ir);
    }
    set_values(allocation, ir, "dynamic_sizes", &[]);
    buffer.set_type(ir, contracted);
    allocation.move_to(ir, InsertionPoint::Start(block));
    Some(())
}
