//! Where an allocation is made: earlier, less often, or on the stack.

use marlstone_ir::{
    Arena, Dominance, InsertionPoint, MemRefType, Operation, Traits, Value,
    interfaces::{Call, LoopLike, RegionBranch},
};
use marlstone_lowering::{Emitter, aliases_of, build::collect};
use marlstone_memref::{AllocOperation, AllocaOperation, DeallocOperation, RankOperation, ReallocOperation};
use marlstone_scf::{ForallOperation, ParallelOperation};

fn is_ready_before(allocation: Operation, place: Operation, ir: &Arena) -> bool {
    let mut dominance = Dominance::new();
    allocation.operands(ir).iter().all(|&size| dominance.value_dominates(ir, size, place))
}

fn frees(user: Operation, ir: &Arena) -> bool {
    user.is::<DeallocOperation>(ir)
        || user.is::<ReallocOperation>(ir)
        || user.is::<marlstone_bufferization::DeallocOperation>(ir)
}

/// The operations that use a buffer or a view of it.
fn users_of(buffer: Value, ir: &Arena) -> Vec<Operation> {
    aliases_of(buffer, ir).into_iter().flat_map(|alias| alias.users(ir)).collect()
}

/// Whether a user may hand the buffer to another block, or store it.
fn lets_escape(user: Operation, ir: &Arena) -> bool {
    let stores_a_buffer = user.is::<marlstone_memref::StoreOperation>(ir) && user.operands(ir)[0].ty(ir).is_memref();
    user.has(ir, Traits::Terminator) || stores_a_buffer
}

/// Moves each allocation that a conditional yields to before that conditional, so that one block owns it.
pub fn hoist_allocations(root: Operation, ir: &mut Arena) {
    for allocation in collect(root, ir, |it| it.cast::<AllocOperation>(ir)) {
        let users = users_of(allocation.memref(ir), ir);
        if users.iter().any(|&user| frees(user, ir)) {
            continue;
        }
        while let Some(parent) = allocation.parent_operation(ir) {
            let is_conditional =
                parent.interface::<RegionBranch>(ir).is_some() && parent.interface::<LoopLike>(ir).is_none();
            let is_yielded =
                users.iter().any(|it| it.has(ir, Traits::Terminator) && it.parent_operation(ir) == Some(parent));
            if !is_conditional || !is_yielded || !is_ready_before(*allocation, parent, ir) {
                break;
            }
            allocation.move_to(ir, InsertionPoint::Before(parent));
        }
    }
}

/// Moves each allocation that one iteration keeps to itself to before its sequential loops.
pub fn hoist_allocations_from_loops(root: Operation, ir: &mut Arena) {
    let is_allocation = |it: &Operation| it.is::<AllocOperation>(ir) || it.is::<AllocaOperation>(ir);
    for allocation in collect(root, ir, |it| Some(it).filter(is_allocation)) {
        if users_of(allocation.results(ir)[0], ir).into_iter().any(|user| frees(user, ir) || lets_escape(user, ir)) {
            continue;
        }
        while let Some(parent) = allocation.parent_operation(ir).filter(|&parent| is_sequential_loop(parent, ir))
            && is_ready_before(allocation, parent, ir)
        {
            allocation.move_to(ir, InsertionPoint::Before(parent));
        }
    }
}

fn is_sequential_loop(operation: Operation, ir: &Arena) -> bool {
    let is_parallel = operation.is::<ParallelOperation>(ir)
        || operation.is::<ForallOperation>(ir)
        || operation.is::<marlstone_affine::ParallelOperation>(ir);
    operation.interface::<LoopLike>(ir).is_some() && !is_parallel
}

/// Rewrites as `memref.alloca` each small allocation outside loops that does not outlive its function.
pub fn promote_to_stack(root: Operation, ir: &mut Arena, most_bytes: i64, most_rank: i64) {
    for allocation in collect(root, ir, |it| it.cast::<AllocOperation>(ir)) {
        let buffer = allocation.memref(ir);
        let Some(ty) = buffer.ty(ir).cast::<MemRefType>() else { continue };
        let element_bytes =
            ty.element_type().bit_width().or(ty.element_type().is_index().then_some(64)).map(|it| it.div_ceil(8));
        let is_small = match (ty.element_count(), element_bytes) {
            (Some(count), Some(bytes)) => count.saturating_mul(bytes.into()) <= most_bytes,
            (None, Some(_)) => {
                let is_rank = |size: &Value| size.defined_by::<RankOperation>(ir).is_some();
                ty.rank() as i64 <= most_rank && allocation.operands(ir).iter().all(is_rank)
            }
            _ => false,
        };
        let mut around = allocation.ancestors(ir).take_while(|it| !it.has(ir, Traits::IsolatedFromAbove));
        let is_made_once = !around.any(|it| it.interface::<LoopLike>(ir).is_some())
            && allocation.parent_region(ir).is_some_and(|region| region.single_block(ir).is_some());
        drop(around);
        // A callee may return it, or free it.
        let stays = |user: Operation| {
            !frees(user, ir)
                && !lets_escape(user, ir)
                && (user.interface::<Call>(ir).is_none() || user.results(ir).is_empty())
        };
        if is_small && is_made_once && users_of(buffer, ir).into_iter().all(stays) {
            let (sizes, symbols) = (allocation.dynamic_sizes(ir).to_vec(), allocation.symbol_operands(ir).to_vec());
            let e = &mut Emitter::before(ir, allocation);
            let room = AllocaOperation::builder(e.location)
                .dynamic_sizes(&sizes)
                .symbol_operands(&symbols)
                .memref(ty)
                .build(e);
            let alignment = allocation.alignment(e);
            room.set_alignment(e, alignment);
            allocation.replace_with(ir, &[room.memref(ir)]);
        }
    }
}
