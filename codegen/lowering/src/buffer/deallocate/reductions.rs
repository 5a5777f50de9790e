//! Nothing can follow an `scf.reduce`, and no `i1` can go along with what it combines. So an `scf.parallel` has no place to
//! free a buffer that its reductions still need. An `scf.for` has, and its order is one that the parallel loop allows.

use marlstone_ir::{Arena, Operation, Value};
use marlstone_memref::{AllocaOperation, GetGlobalOperation};
use marlstone_scf::ParallelOperation;
use marlstone_support::ViewLike;

use super::provenance::buffers;
use crate::{build::collect, convert::scf::sequentialize};

/// Makes each such loop sequential.
pub(super) fn make_room_for_frees(root: Operation, ir: &mut Arena) {
    for parallel in collect(root, ir, |it| it.cast(ir).filter(|&parallel| ends_with_live_buffers(parallel, ir))) {
        sequentialize(parallel, ir);
    }
}

/// Whether a loop reduces memrefs, or its reductions use one that an iteration may own.
fn ends_with_live_buffers(parallel: ParallelOperation, ir: &Arena) -> bool {
    let body = parallel.region(ir);
    let Some(reduce) = body.entry_block(ir).and_then(|block| block.terminator(ir)) else { return false };
    let may_be_owned = |memref: Value| {
        let root = ViewLike::root_of(memref, ir);
        root.parent_region(ir) == Some(body)
            && root.defined_by::<AllocaOperation>(ir).is_none()
            && root.defined_by::<GetGlobalOperation>(ir).is_none()
    };
    buffers(reduce.operands(ir), ir).next().is_some()
        || reduce.regions(ir).iter().any(|region| buffers(&region.captured_values(ir), ir).any(may_be_owned))
}
