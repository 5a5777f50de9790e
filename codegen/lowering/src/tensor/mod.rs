//! Transforms that take tensors and leave tensors.

pub(crate) mod decompose;
pub(crate) mod fuse;
pub(crate) mod generalize;
pub(crate) mod inline;
mod nest;
pub(crate) mod simplify;
pub(crate) mod sizes;
