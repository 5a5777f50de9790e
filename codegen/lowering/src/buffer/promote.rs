//! The temporary buffers of a parallel loop's iterations, on the stack.

use marlstone_ir::{Arena, Operation};
use marlstone_memref::AllocOperation;
use marlstone_scf::ParallelOperation;

use crate::{build::collect, stack::move_to_stack};

/// `promote-task-buffers`: each thread then keeps using its own memory, and none waits for the allocator.
pub(crate) fn promote_task_buffers(root: Operation, ir: &mut Arena) {
    let is_in_task =
        |alloc: &AllocOperation| alloc.parent_operation(ir).is_some_and(|it| it.is::<ParallelOperation>(ir));
    for alloc in collect(root, ir, |operation| operation.cast(ir).filter(is_in_task)) {
        move_to_stack(alloc, *alloc, ir);
    }
}
