//! The temporary buffers of a parallel loop's iterations, on the stack.

use marlstone_ir::{Arena, Operation};
use marlstone_memref::{AllocOperation, AllocaOperation, DeallocOperation};
use marlstone_scf::ParallelOperation;

use crate::{Emitter, build::collect};

/// `promote-task-buffers`: each thread then keeps using its own memory, and none waits for the allocator.
pub(crate) fn promote_task_buffers(root: Operation, ir: &mut Arena) {
    let is_in_task =
        |alloc: &AllocOperation| alloc.parent_operation(ir).is_some_and(|it| it.is::<ParallelOperation>(ir));
    for alloc in collect(root, ir, |operation| operation.cast(ir).filter(is_in_task)) {
        move_to_stack(alloc, *alloc, ir);
    }
}

/// Replaces an allocation that is freed once, in its own block, by a `memref.alloca` before some operation.
pub(crate) fn move_to_stack(alloc: AllocOperation, place: Operation, ir: &mut Arena) {
    let memref = alloc.memref(ir);
    let frees: Vec<Operation> = memref.users(ir).filter(|user| user.is::<DeallocOperation>(ir)).collect();
    let &[free] = &frees[..] else { return };
    if free.parent_block(ir) != alloc.parent_block(ir) || !alloc.symbol_operands(ir).is_empty() {
        return;
    }
    let sizes = alloc.dynamic_sizes(ir).to_vec();
    let e = &mut Emitter::before(ir, place);
    e.location = alloc.location(e);
    let alloca = AllocaOperation::builder(e.location).dynamic_sizes(&sizes).memref(memref.ty(e)).build(e);
    alloca.set_alignment(ir, alloc.alignment(ir));
    free.erase(ir);
    alloc.replace_with(ir, &[alloca.memref(ir)]);
}
