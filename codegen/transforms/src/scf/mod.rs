//! Transforms of scf loops.

mod canonicalize;
pub(crate) mod coalesce;
mod fuse;
mod peel;
pub(crate) mod replicate;
pub(crate) mod retype;
mod sequential;
mod specialize;
mod tile;
mod unroll;

pub use canonicalize::add_loop_canonicalization;
pub use coalesce::{coalesce, coalesce_nest};
pub use fuse::{fuse_sibling_foralls, fuse_sibling_fors};
use marlstone_ir::pass::Pass;
pub use peel::{Peeled, peel_back, peel_front};
pub use replicate::Unrolled;
pub use sequential::{for_to_while, forall_to_for, parallel_to_nested_fors};
pub use unroll::{promote_single_iteration, unroll, unroll_and_jam, unroll_fully};

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::of::<peel::Peel>(),
    &Pass::new("scf-for-to-while", "Rewrite scf.for as scf.while", sequential::convert_fors).local(),
    &Pass::new("scf-forall-to-for", "Rewrite scf.forall as nests of scf.for", sequential::convert_foralls).local(),
    &Pass::new(
        "scf-parallel-for-to-nested-fors",
        "Rewrite scf.parallel without reductions as nests of scf.for",
        sequential::convert_parallel_loops,
    )
    .local(),
    &Pass::new("scf-parallel-loop-fusion", "Fuse neighbouring scf.parallel loops", fuse::fuse_parallel_loops).local(),
    &Pass::new(
        "scf-for-loop-canonicalization",
        "Simplify with what scf loops tell",
        canonicalize::canonicalize_in_loops,
    )
    .local(),
    &Pass::new(
        "scf-for-loop-range-folding",
        "Move arithmetic on a counter into its range",
        canonicalize::fold_into_ranges,
    )
    .local(),
    &Pass::new(
        "scf-for-loop-specialization",
        "Copy an scf.for for the case that its bound is constant",
        specialize::specialize_fors,
    )
    .local(),
    &Pass::new(
        "scf-parallel-loop-specialization",
        "Copy an scf.parallel for the case that its bounds are constant",
        specialize::specialize_parallel_loops,
    )
    .local(),
    &Pass::of::<tile::TileParallel>(),
];
