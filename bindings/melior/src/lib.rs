//! The API of [melior](https://crates.io/crates/melior) 0.27 on Marlstone. Rename the package in `Cargo.toml` and keep
//! the program:
//!
//! ```toml
//! melior = { package = "marlstone-melior", version = "0.1", features = ["ods-dialects"] }
//! ```
//!
//! Every handle is checked when it is used. One whose operation or context is gone, or that belongs to another
//! context, panics with a message. [`native`] leads to Marlstone's own API, and `docs/melior.md` lists the differences.

#[macro_use]
mod wrappers;

mod context;
pub mod diagnostic;
pub mod dialect;
mod error;
#[cfg(feature = "execution-engine")]
mod execution_engine;
#[cfg(feature = "helpers")]
pub mod helpers;
pub mod ir;
pub mod native;
pub mod pass;
pub mod raw;
mod rewrite;
mod store;
mod string_ref;
pub mod utility;

pub use context::{Context, ContextRef, ThreadPool};
pub use error::Error;
#[cfg(feature = "execution-engine")]
pub use execution_engine::ExecutionEngine;
pub use rewrite::{
    FrozenRewritePatternSet, GreedyRewriteDriverConfig, GreedyRewriteStrictness, GreedySimplifyRegionLevel, IrRewriter,
    PatternRewriter, RewritePattern, RewritePatternSet, RewriterBase, apply_patterns_and_fold_greedily,
    apply_patterns_and_fold_greedily_with_op, create_op_rewrite_pattern, walk_and_apply_patterns,
};
pub use string_ref::StringRef;
