//! Transforms of the tensor dialect, and of the sizes of tensors.

mod constants;
pub(crate) mod emit;
mod empty;
mod pad;
mod ranks;
mod result_sizes;
mod subsets;
mod tosa_shapes;

pub use constants::add_constant_patterns;
pub use empty::add_empty_folding_patterns;
use marlstone_ir::pass::Pass;
use marlstone_ir::rewrite::PatternSet;
use marlstone_ir::{Arena, Operation, Result};
pub use pad::decompose_pad;
pub use ranks::{add_rank_expansion_patterns, add_reshape_folding_patterns, add_slice_merging_patterns};
pub use result_sizes::{
    ResolveRankedResultDims, ResolveResultDims, add_result_size_patterns, refine_result_shape, reify_result_size,
};
pub(crate) use subsets::redirect_transfer;
pub use subsets::{add_subset_folding_patterns, add_subset_into_transfer_patterns};
pub use tosa_shapes::infer_tosa_shapes;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::new("fold-tensor-subset-ops", "Fold slices into the transfers and insertions next to them", |root, ir| {
        rewrite_greedily(root, ir, add_subset_folding_patterns)
    })
    .local(),
    &Pass::new(
        "convert-tensor-to-linalg",
        "Rewrite tensor.pad as an insertion into a filled tensor",
        pad::decompose_all,
    )
    .local(),
    &Pass::new(
        "reify-result-shapes",
        "Give pads and concatenations the static sizes that they have",
        result_sizes::refine_all,
    )
    .local(),
    &Pass::new("tosa-infer-shapes", "Propagate shapes through TOSA operations", |root, ir| {
        infer_tosa_shapes(root, ir);
        Ok(())
    })
    .local(),
    &Pass::of::<ResolveResultDims>(),
    &Pass::of::<ResolveRankedResultDims>(),
];

/// The body of a pass that applies one set of patterns until none matches.
pub(crate) fn rewrite_greedily(root: Operation, ir: &mut Arena, add: fn(&mut PatternSet)) -> Result<()> {
    let mut patterns = PatternSet::new();
    add(&mut patterns);
    // In mlir-opt these are folds, and so part of every such pass.
    patterns.add_canonicalization_of(ir.context(), marlstone_memref::ExtractStridedMetadataOperation::definition());
    marlstone_lowering::tidy(root, ir, &patterns);
    Ok(())
}
