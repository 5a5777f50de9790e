//! Copies as loop nests, so that they get vectors and threads like any other nest.

use marlstone_ir::{Arena, MemRefType, Operation};
use marlstone_memref::{AllocOperation, CopyOperation};

use crate::{Emitter, Target, build::collect};

/// From this many elements on, several threads copy faster than `memmove` does.
const MANY_ELEMENTS: i64 = 1 << 16;

/// `expand-strided-copies`
pub(crate) fn expand_strided_copies(root: Operation, ir: &mut Arena, target: &Target) {
    for copy in collect(root, ir, |operation| operation.cast::<CopyOperation>(ir)) {
        let Some(types) = copy.operand_types(ir).map(|ty| ty.cast()).collect::<Option<Vec<MemRefType>>>() else {
            continue;
        };
        // Memory that has just been allocated cannot overlap the source.
        let is_fresh =
            copy.target(ir).defined_by::<AllocOperation>(ir).is_some_and(|alloc| alloc.next(ir) == Some(*copy));
        let is_shared = target.threads > 1 && is_fresh && types[1].element_count() >= Some(MANY_ELEMENTS);
        if is_shared || !types.iter().all(|ty| ty.has_identity_layout()) {
            let source = copy.source(ir);
            let target = copy.target(ir);
            Emitter::before(ir, copy).pointwise(&[source], target, |_, elements| elements[0]);
            copy.erase(ir);
        }
    }
}
