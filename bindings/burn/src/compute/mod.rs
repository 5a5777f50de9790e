//! What Burn's operations compute, on the emitter's tensors. Each function checks the shapes that it is given.
//!
//! All is elementwise work and reductions, sorting and scattering included, so every back end runs it in parallel.

pub(crate) mod formulas;
pub(crate) mod indexing;
pub(crate) mod movement;
pub(crate) mod normalisation;
pub(crate) mod pooling;
pub(crate) mod products;
pub(crate) mod reduction;
pub(crate) mod resampling;
pub(crate) mod sampling;
pub(crate) mod sorting;
pub(crate) mod window;

use marlstone::{
    ir::{Diagnostic, Result},
    lowering::build::{Element, Tensor},
};

/// A place along a dimension, as tensors hold it. Every GPU has this type.
const POSITION: Element = Element::signed(32);

/// A size or step from the graph, within the limit that keeps arithmetic on it from overflowing.
pub(crate) fn size(value: usize) -> Result<i64> {
    let size = i64::try_from(value).ok().filter(|&size| size <= Tensor::MOST_SIZE);
    size.ok_or_else(|| Diagnostic::error(format_args!("the size {value} is too large: it must be less than 2^31")))
}

pub(crate) fn sizes(values: &[usize]) -> Result<Vec<i64>> {
    values.iter().copied().map(size).collect()
}
