//! The loop stage: from structured operations on memrefs to loops on threads and vectors.

mod combiner;
pub(crate) mod copies;
mod product;

pub use combiner::Combiner;
pub use product::{Extension, Factor, Product, ProductLoop};
