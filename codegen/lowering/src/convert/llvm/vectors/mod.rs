//! The vector dialect. A vector of several dimensions is an array of rows, and LLVM computes on one row at a time.

mod arithmetic;
mod lanes;
mod matrices;
mod memory;
mod print;

use marlstone_ir::{Arena, Operation};
use marlstone_vector::VectorDialectOperation as Vector;

use super::Rules;
use crate::convert::scalarize::scalarize_where;

/// What `vector.contract` becomes. One that does not suit the choice becomes [`Self::Dots`].
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Contraction {
    /// A reduction for each element of the result.
    #[default]
    Dots,
    /// A multiply-add of whole rows for each term.
    ByRows,
    /// The same, if there is just one term.
    Elementwise,
    /// `llvm.intr.matrix.multiply`, if it is a product of matrices.
    Intrinsic,
}

/// What the `vector.transpose` of a matrix becomes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Transposition {
    /// Each row of the result is put together from single lanes.
    #[default]
    ByLanes,
    /// One shuffle of all lanes.
    OneShuffle,
    /// For 16 by 16 lanes, four rounds that interleave pairs of rows. Otherwise one shuffle.
    Interleaving,
    /// `llvm.intr.matrix.transpose`.
    Intrinsic,
}

pub(super) fn add(rules: &mut Rules) {
    for add in [arithmetic::add, lanes::add, matrices::add, memory::add, print::add] {
        add(rules);
    }
}

/// Spells out, lane by lane, the operations that LLVM has nothing like.
pub(super) fn prepare(root: Operation, ir: &mut Arena) {
    crate::convert::vector::lower_masks(root, ir);
    scalarize_where(root, ir, |operation, ir| match Vector::of(operation, ir) {
        Some(Vector::Mask(_) | Vector::MultiReduction(_) | Vector::Scan(_)) => true,
        Some(Vector::Extract(_) | Vector::Insert(_)) => lanes::has_dynamic_row(operation, ir),
        _ => false,
    });
}
