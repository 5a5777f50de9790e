use marlstone_ir::{
    Arena, Operation, Result, ensure,
    pass::{Choice, Pass, Transform, TypedOption},
    rewrite::{GreedyOptions, PatternSet, apply_greedily_with},
};

use crate::merge_blocks::merge_blocks;

/// `--canonicalize`: applies every dialect's folds and canonicalization patterns, and removes dead code.
pub static CANONICALIZE: Pass = Pass::of::<Canonicalizer>();

/// [`CANONICALIZE`] with its options.
#[derive(Clone, Debug)]
pub struct Canonicalizer {
    /// Whether to start from the first operation, not the last.
    pub top_down: bool,
    /// Whether to remove dead blocks and block arguments.
    pub region_simplify: RegionSimplification,
    /// The most sweeps over a region; negative for no limit.
    pub max_iterations: i64,
    /// The most patterns applied in a sweep; negative for no limit.
    pub max_rewrites: i64,
    /// Whether reaching a limit is an error.
    pub test_convergence: bool,
}

/// How far `canonicalize` simplifies control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegionSimplification {
    /// Dead blocks and block arguments are removed.
    Normal,
    /// They stay.
    Disabled,
    /// As [`Self::Normal`]. Blocks that do the same are merged too, and arguments that always get one value are removed.
    Aggressive,
}

impl Choice for RegionSimplification {
    const CHOICES: &[(&str, Self)] =
        &[("normal", Self::Normal), ("disabled", Self::Disabled), ("aggressive", Self::Aggressive)];
}

impl Default for Canonicalizer {
    fn default() -> Self {
        Self {
            top_down: true,
            region_simplify: RegionSimplification::Normal,
            max_iterations: 10,
            max_rewrites: -1,
            test_convergence: false,
        }
    }
}

impl Transform for Canonicalizer {
    const NAME: &str = "canonicalize";
    const SUMMARY: &str = "Fold constants, simplify operations and remove dead code";
    const IS_LOCAL: bool = true;
    const OPTIONS: &[TypedOption<Self>] = &[
        TypedOption::new("top-down", "Start from the first operation, not the last", |it| &mut it.top_down),
        TypedOption::new("region-simplify", "Remove dead blocks and block arguments", |it| &mut it.region_simplify),
        TypedOption::new("max-iterations", "The most sweeps; -1 for no limit", |it| &mut it.max_iterations),
        TypedOption::new("max-num-rewrites", "The most rewrites a sweep; -1 for no limit", |it| &mut it.max_rewrites),
        TypedOption::new("test-convergence", "Fail if a limit is reached", |it| &mut it.test_convergence),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let limit = |count: i64| usize::try_from(count).unwrap_or(usize::MAX);
        let greedy = GreedyOptions::new()
            .top_down(self.top_down)
            .simplify_regions(self.region_simplify != RegionSimplification::Disabled)
            .max_iterations(limit(self.max_iterations))
            .max_rewrites(limit(self.max_rewrites));
        let patterns = PatternSet::canonicalization(ir.context());
        let mut outcome = apply_greedily_with(root, ir, patterns, greedy);
        if self.region_simplify == RegionSimplification::Aggressive {
            for _ in 0..limit(self.max_iterations) {
                if !merge_blocks(root, ir) {
                    break;
                }
                outcome = apply_greedily_with(root, ir, patterns, greedy);
            }
        }
        ensure!(outcome.converged || !self.test_convergence, "still changes when canonicalize reaches its limit");
        Ok(())
    }
}
