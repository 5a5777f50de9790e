//! Transforms of memrefs and of the operations that address them.

mod access;
mod aliases;
mod flatten;
mod reshape;

pub use aliases::{add_affine_alias_folding_patterns, add_alias_folding_patterns};
pub use flatten::add_flattening_patterns;
use marlstone_ir::pass::Pass;
pub use reshape::{add_reshape_expansion_patterns, expand_reshape};

use crate::tensor::rewrite_greedily;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::new("fold-memref-alias-ops", "Make loads and stores address the source of a view", |root, ir| {
        rewrite_greedily(root, ir, add_alias_folding_patterns)
    })
    .local(),
    &Pass::new(
        "affine-fold-memref-alias-ops",
        "Make affine loads and stores address the source of a view",
        |root, ir| rewrite_greedily(root, ir, add_affine_alias_folding_patterns),
    )
    .local(),
    &Pass::new("flatten-memref", "Address memrefs of several dimensions by one index", |root, ir| {
        rewrite_greedily(root, ir, add_flattening_patterns)
    })
    .local(),
    &Pass::new("memref-expand", "Rewrite memref.reshape as memref.reinterpret_cast", reshape::expand_all).local(),
];
