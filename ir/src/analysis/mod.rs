//! Facts about IR that no single operation shows. They ask only for traits and interfaces.

mod cache;
mod dominance;

pub use cache::Analysis;
pub(crate) use cache::AnalysisCache;
pub use dominance::{Dominance, DominatorTree};
