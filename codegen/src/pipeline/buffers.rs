//! Rewrites two operations on memrefs as those that the scheduler and the back ends know.

use marlstone_ir::{Arena, MemRefType, Operation, Result, pass::Pass};
use marlstone_lowering::Emitter;
use marlstone_memref::CopyOperation;
use marlstone_scf::ForallOperation;
use marlstone_support::Mixed;

pub(super) static EXPAND_COPIES_AND_FORALLS: Pass = Pass::new(
    "expand-copies-and-foralls",
    "Rewrite strided copies as linalg.generic, and scf.forall as scf.parallel",
    expand,
);

fn expand(root: Operation, ir: &mut Arena) -> Result<()> {
    for operation in root.walk_post_order(ir).collect::<Vec<_>>() {
        if let Some(copy) = operation.cast::<CopyOperation>(ir) {
            let types: Option<Vec<MemRefType>> = copy.operand_types(ir).map(|ty| ty.cast()).collect();
            if types.is_some_and(|types| !types.iter().all(|ty| ty.has_identity_layout())) {
                let (source, target) = (copy.source(ir), copy.target(ir));
                Emitter::before(ir, copy).pointwise(&[source], target, |_, elements| elements[0]);
                copy.erase(ir);
            }
        } else if let Some(forall) = operation.cast::<ForallOperation>(ir)
            && let Some(body) = forall.regions(ir)[0].entry_block(ir).filter(|_| forall.results(ir).is_empty())
        {
            let ends = forall.lower_bounds(ir).iter().zip(forall.upper_bounds(ir).iter());
            let mut bounds: Vec<[Mixed; 3]> =
                ends.zip(forall.steps(ir).iter()).map(|((lower, upper), step)| [lower, upper, step]).collect();
            bounds.resize(bounds.len().max(1), [0, 1, 1].map(Mixed::Static));
            Emitter::before(ir, forall)
                .parallel_loop(&bounds, |emitter, counters| _ = emitter.inline_copy(body, counters));
            forall.erase(ir);
        }
    }
    Ok(())
}
