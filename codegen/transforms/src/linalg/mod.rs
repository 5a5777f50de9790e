//! Transforms of structured operations.

mod absorb_transposes;
mod block_pack;
mod constants;
mod depthwise;
mod detensorize;
mod fuse;
mod library_calls;
mod morph;
mod operands;
mod pack;
mod specialize;
mod split_loops;
mod unfold;
mod unit_dims;
mod unit_slices;

pub use block_pack::BlockPackMatmul;
pub use constants::{add_constant_folding_patterns, add_scalar_inlining_patterns};
pub use depthwise::add_depthwise_simplification_patterns;
pub use fuse::{add_elementwise_fusion_patterns, fuse_elementwise};
use marlstone_ir::pass::Pass;
pub use morph::MorphOps;
pub use operands::{add_unused_operand_patterns, move_read_outputs_to_inputs};
pub use pack::{Packed, pack};
pub use specialize::specialize;
pub use split_loops::add_loop_splitting_patterns;
pub use unfold::unfold_permutations;
pub use unit_dims::FoldUnitExtentDims;

use crate::tensor::rewrite_greedily;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::of::<FoldUnitExtentDims>(),
    &Pass::of::<MorphOps>(),
    &Pass::of::<BlockPackMatmul>(),
    &detensorize::DETENSORIZE,
    &Pass::new(
        "linalg-fold-into-elementwise",
        "Fold transpositions into the maps of linalg.elementwise",
        |root, ir| rewrite_greedily(root, ir, |patterns| _ = patterns.add(absorb_transposes::absorb_transposes)),
    )
    .local(),
    &Pass::new(
        "convert-linalg-to-std",
        "Rewrite linalg on memrefs as calls of a library",
        library_calls::convert_to_library_calls,
    ),
    &Pass::new(
        "linalg-fuse-elementwise-ops",
        "Fuse each linalg.generic that has one use into its consumer",
        fuse::fuse_all,
    )
    .local(),
    &Pass::new("linalg-specialize-generic-ops", "Rewrite linalg.generic as named operations", |root, ir| {
        rewrite_greedily(root, ir, |patterns| {
            patterns.add(|generic, rewriter| specialize(generic, rewriter).map(drop)).add(unfold_permutations);
        })
    })
    .local(),
    &Pass::new("linalg-inline-scalar-operands", "Read inputs of one element inside the body", |root, ir| {
        rewrite_greedily(root, ir, add_scalar_inlining_patterns)
    })
    .local(),
    &Pass::new("simplify-depthwise-conv", "Drop the channel multiplier 1 of depthwise convolutions", |root, ir| {
        rewrite_greedily(root, ir, add_depthwise_simplification_patterns)
    })
    .local(),
];
