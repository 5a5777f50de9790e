//! Rewriters, patterns, and the drivers that apply them.

mod config;
mod drivers;
mod pattern;
mod rewriter;

pub use config::{GreedyRewriteDriverConfig, GreedyRewriteStrictness, GreedySimplifyRegionLevel};
pub use drivers::{
    apply_patterns_and_fold_greedily, apply_patterns_and_fold_greedily_with_op, walk_and_apply_patterns,
};
pub use pattern::{
    FrozenRewritePatternSet, PatternRewriter, RewritePattern, RewritePatternSet, create_op_rewrite_pattern,
};
pub use rewriter::{Cursor, IrRewriter, RewriterBase};
