//! `optimize-allocation-liveness`: frees a buffer as soon as its block has done with it.

use marlstone_ir::{Arena, InsertionPoint, Operation, Traits, Value};
use marlstone_lowering::{aliases_of, build::collect};
use marlstone_memref::{AllocOperation, DeallocOperation, ExtractAlignedPointerAsIndexOperation};

/// Moves each `memref.dealloc` up to just after the last use of its buffer, if it is in the block of the allocation.
pub fn free_after_last_use(root: Operation, ir: &mut Arena) {
    for dealloc in collect(root, ir, |it| it.cast::<DeallocOperation>(ir)) {
        if let Some(last) = last_user(dealloc, ir) {
            dealloc.move_to(ir, InsertionPoint::After(last));
        }
    }
}

/// The operation of the block that the buffer must outlive. `None` if the buffer may be reached in ways that do not show.
fn last_user(dealloc: DeallocOperation, ir: &Arena) -> Option<Operation> {
    let block = dealloc.parent_block(ir);
    let buffer = dealloc.memref(ir);
    let mut last = *buffer.defined_by::<AllocOperation>(ir).filter(|it| it.parent_block(ir) == block)?;
    for alias in aliases_of(buffer, ir) {
        for user in alias.users(ir).filter(|&user| user != *dealloc) {
            let statement = std::iter::once(user).chain(user.ancestors(ir)).find(|it| it.parent_block(ir) == block)?;
            if may_keep(user, alias, ir) || !statement.is_before(ir, *dealloc) {
                return None;
            }
            if last.is_before(ir, statement) {
                last = statement;
            }
        }
    }
    Some(last)
}

/// Whether an operation may leave a way to the buffer that is no memref: an address, a tensor, a token or a stored copy.
fn may_keep(user: Operation, buffer: Value, ir: &Arena) -> bool {
    let gives_handle = user.result_types(ir).any(|ty| {
        let element = ty.element_type_or_self();
        ty.is_tensor() || !(element.is_integer_or_float() || element.is_index())
    });
    let has_unknown_effects = user.own_effects(ir).is_none() && !user.has(ir, Traits::Terminator);
    let stores_it = user.operand_types(ir).any(|ty| ty.is_memref() && ty.element_type_or_self() == buffer.ty(ir));
    let goes_on_later = user.name(ir).ends_with(".dma_start");
    gives_handle
        || has_unknown_effects
        || stores_it
        || goes_on_later
        || user.is::<ExtractAlignedPointerAsIndexOperation>(ir)
}
