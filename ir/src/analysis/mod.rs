//! Facts about IR that no single operation shows. They ask only for traits and interfaces.
//!
//! [`Operation::analysis`](crate::Operation::analysis) computes an [`Analysis`] once, and keeps it until the IR changes.

mod cache;
mod call_graph;
pub mod dataflow;
mod dominance;
mod liveness;
pub mod ranges;

pub use cache::Analysis;
pub(crate) use cache::AnalysisCache;
pub use call_graph::CallGraph;
pub use dominance::{Dominance, DominatorTree};
pub use liveness::Liveness;
pub use ranges::{InferRange, IntegerRange, IntegerRanges};
