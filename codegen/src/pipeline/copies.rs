//! Strided copies as loop nests, so that the scheduler gives them vectors and threads.

use marlstone_ir::{Arena, MemRefType, Operation, Result, pass::Pass};
use marlstone_lowering::Emitter;
use marlstone_memref::CopyOperation;

pub(super) static EXPAND_STRIDED_COPIES: Pass =
    Pass::new("expand-strided-copies", "Rewrite each memref.copy with a strided side as a linalg.generic", expand);

fn expand(root: Operation, ir: &mut Arena) -> Result<()> {
    for copy in root.walk(ir).filter_map(|operation| operation.cast::<CopyOperation>(ir)).collect::<Vec<_>>() {
        let types: Option<Vec<MemRefType>> = copy.operand_types(ir).map(|ty| ty.cast()).collect();
        if types.is_some_and(|types| !types.iter().all(|ty| ty.has_identity_layout())) {
            let (source, target) = (copy.source(ir), copy.target(ir));
            Emitter::before(ir, copy).pointwise(&[source], target, |_, elements| elements[0]);
            copy.erase(ir);
        }
    }
    Ok(())
}
