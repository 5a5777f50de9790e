//! Transforms of affine loops.

mod coalesce;
mod contract;
mod double_buffer;
mod expand;
mod footprint;
mod fuse;
mod hoist;
mod layouts;
mod normalize;
mod parallelize;
mod raise;
mod reductions;
mod scalar_replacement;
mod simplify;
mod staging;
mod tile;
mod unroll;
mod vectorize;

pub use coalesce::{coalesce, coalesce_nest};
pub use hoist::hoist_invariants;
use marlstone_ir::pass::Pass;
pub use normalize::{normalize, normalize_parallel};
pub use parallelize::{has_independent_iterations, parallelize};
pub use raise::linalg_to_affine_loops;
pub use tile::{Tiled, tile};
pub use unroll::{promote_single_iteration, unroll, unroll_and_jam, unroll_fully};

pub use crate::affine_bounds::trip_count;
use crate::extrema;
pub use crate::extrema::simplify_extrema;

/// The passes of this module.
pub static PASSES: &[&Pass] = &[
    &Pass::new(
        "affine-loop-coalescing",
        "Merge nests of affine.for or scf.for into single loops",
        coalesce::coalesce_all,
    )
    .on("func.func")
    .local(),
    &Pass::of::<unroll::Unroll>(),
    &Pass::of::<unroll::UnrollAndJam>(),
    &Pass::new("affine-simplify-min-max", "Drop the candidates that cannot win", extrema::simplify_all_extrema).local(),
    &Pass::new(
        "affine-expand-index-ops",
        "Spell out linearize_index and delinearize_index in arith",
        expand::expand_to_arith,
    )
    .local(),
    &Pass::new(
        "affine-expand-index-ops-as-affine",
        "Spell out linearize_index and delinearize_index as affine.apply",
        expand::expand_to_maps,
    )
    .local(),
    &Pass::new(
        "affine-loop-invariant-code-motion",
        "Hoist invariant operations out of affine loops",
        hoist::hoist_everywhere,
    )
    .on("func.func")
    .local(),
    &Pass::of::<normalize::Normalize>(),
    &Pass::of::<tile::Tile>(),
    &Pass::of::<fuse::Fuse>(),
    &Pass::of::<staging::Stage>(),
    &Pass::of::<parallelize::Parallelize>(),
    &Pass::of::<vectorize::Vectorize>(),
    &Pass::new(
        "affine-pipeline-data-transfer",
        "Start the DMAs of each iteration during the one before it",
        double_buffer::pipeline_transfers,
    )
    .on("func.func")
    .local(),
    &Pass::new(
        "affine-raise-from-memref",
        "Rewrite loads and stores at affine indices as affine ones",
        raise::raise_accesses,
    )
    .on("func.func")
    .local(),
    &Pass::new(
        "affine-scalrep",
        "Forward stored and loaded values to affine loads",
        scalar_replacement::replace_with_scalars,
    )
    .on("func.func")
    .local(),
    &Pass::new("affine-simplify-structures", "Simplify affine maps and sets", simplify::simplify_structures)
        .on("func.func")
        .local(),
    &Pass::new("convert-linalg-to-affine-loops", "Rewrite linalg on memrefs as affine.for", raise::convert_linalg)
        .local(),
    &Pass::new("normalize-memrefs", "Move the layouts of memrefs into their indices", layouts::normalize_memrefs)
        .on("builtin.module"),
];
