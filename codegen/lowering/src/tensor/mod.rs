//! Transforms that take tensors and leave tensors.

pub(crate) mod bodies;
pub(crate) mod constants;
pub(crate) mod decompose;
pub(crate) mod destinations;
pub(crate) mod evaluate;
pub(crate) mod fuse;
pub(crate) mod generalize;
pub(crate) mod inline;
pub(crate) mod layouts;
mod monomials;
pub(crate) mod nest;
pub(crate) mod padding;
pub(crate) mod products;
pub(crate) mod rows;
pub(crate) mod simplify;
pub(crate) mod sizes;
pub(crate) mod symbolic;
pub(crate) mod units;
