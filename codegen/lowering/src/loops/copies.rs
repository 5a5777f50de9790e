//! Strided copies as loop nests, so that they get vectors and threads like any other nest.

use marlstone_ir::{Arena, MemRefType, Operation};
use marlstone_memref::CopyOperation;

use crate::{Emitter, build::collect};

/// `expand-strided-copies`
pub(crate) fn expand_strided_copies(root: Operation, ir: &mut Arena) {
    for copy in collect(root, ir, |operation| operation.cast::<CopyOperation>(ir)) {
        let types: Option<Vec<MemRefType>> = copy.operand_types(ir).map(|ty| ty.cast()).collect();
        if types.is_some_and(|types| !types.iter().all(|ty| ty.has_identity_layout())) {
            let source = copy.source(ir);
            let target = copy.target(ir);
            Emitter::before(ir, copy).pointwise(&[source], target, |_, elements| elements[0]);
            copy.erase(ir);
        }
    }
}
