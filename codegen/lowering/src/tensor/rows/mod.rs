//! Computes a softmax, a normalisation or an attention a block of rows at a time.
//!
//! Such a layer is a chain of operations that pass over the same rows: some reduce a row, and others use that result on
//! the row. One after another, each would read and write all rows. In an `scf.forall` over blocks of rows, what lies
//! between them is only a block large, and stays in the cache. With the two products around its softmax, an attention so
//! never has its whole matrix of scores.

mod emit;
mod group;
mod workgroups;

use group::Group;
use marlstone_ir::{Arena, Operation};
use marlstone_scf::{ForallOperation, ParallelOperation};
use marlstone_support::Structured;

use super::nest::rewritable;
use crate::{Target, build::collect};

/// `linalg-fuse-rows`
pub(crate) fn fuse_rows(root: Operation, ir: &mut Arena, target: &Target) {
    let is_loop = |it: Operation| {
        it.is::<ForallOperation>(ir) || it.is::<ParallelOperation>(ir) || Structured::of(it, ir).is_some()
    };
    let seeds = collect(root, ir, |it| rewritable(it, ir).filter(|_| !it.ancestors(ir).skip(1).any(is_loop)));
    for seed in seeds {
        if let Some(group) =
            Some(seed).filter(|seed| seed.is_alive(ir)).and_then(|seed| Group::around(seed, target, ir))
        {
            emit::emit(&group, target, ir);
        }
    }
}
