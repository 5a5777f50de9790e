//! `bufferization.clone` and `bufferization.dealloc`, spelled out in the memref dialect.

use marlstone_arith as arith;
use marlstone_bufferization::{CloneOperation, DeallocOperation};
use marlstone_ir::{Arena, Operation, Value};
use marlstone_memref as memref;

use super::ownership::{Ownership, same_allocation};
use crate::{Emitter, build::collect};

/// `convert-bufferization-to-memref`
pub(crate) fn lower_buffer_management(root: Operation, ir: &mut Arena) {
    let is_ranked = |clone: &CloneOperation| clone.input(ir).ty(ir).shape().is_some();
    for clone in collect(root, ir, |operation| operation.cast(ir).filter(is_ranked)) {
        let e = &mut Emitter::before(ir, clone);
        let copy = e.duplicate(clone.input(e));
        let copy = e.yielding::<memref::CastOperation>(&[copy], clone.output(e).ty(e));
        clone.replace_with(ir, &[copy]);
    }
    lower_deallocations(root, ir);
}

/// `bufferization-lower-deallocations`
pub(crate) fn lower_deallocations(root: Operation, ir: &mut Arena) {
    for dealloc in collect(root, ir, |operation| operation.cast::<DeallocOperation>(ir)) {
        let results = free_unless_retained(&mut Emitter::before(ir, dealloc), dealloc);
        dealloc.replace_with(ir, &results);
    }
}

/// Gives, for each retained memref, whether one of the others owned its allocation.
fn free_unless_retained(e: &mut Emitter, dealloc: DeallocOperation) -> Vec<Value> {
    let memrefs = dealloc.memrefs(e).to_vec();
    let conditions = dealloc.conditions(e).to_vec();
    let retained = dealloc.retained(e).to_vec();
    let mut inherited = vec![Ownership::Never; retained.len()];
    for (position, &memref) in memrefs.iter().enumerate() {
        let mut ownership = Ownership::If(conditions[position]);
        for earlier in 0..position {
            let is_same = same_allocation(e, memref, memrefs[earlier]);
            let is_done = e.apply::<arith::AndIOperation>(&[is_same, conditions[earlier]]);
            ownership = ownership.unless(e, is_done);
        }
        // Unlike a terminator's operands, every retained memref in the allocation is told.
        let mut remaining = ownership;
        for (&heir, inherited) in retained.iter().zip(&mut inherited) {
            let left = ownership.offer(e, memref, heir, inherited);
            remaining = remaining.and(e, left);
        }
        remaining.free(e, memref);
    }
    inherited.into_iter().map(|ownership| ownership.value(e)).collect()
}
