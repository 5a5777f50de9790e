//! Moves an allocation from the heap to the stack.

use marlstone_ir::{Arena, Operation};
use marlstone_memref::{AllocOperation, AllocaOperation, DeallocOperation};

use crate::Emitter;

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
