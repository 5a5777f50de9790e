use marlstone_ir::{
    Arena, Context, Operation, Result, ensure,
    pass::{Choice, Pass, Transform, TypedOption},
    rewrite::{GreedyOptions, PatternSet, apply_greedily_with, require},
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
    /// The operations and dialects whose patterns are not applied.
    pub disabled_patterns: Vec<String>,
    /// If there are any, only the patterns of these operations and dialects are applied.
    pub enabled_patterns: Vec<String>,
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
            disabled_patterns: Vec::new(),
            enabled_patterns: Vec::new(),
        }
    }
}

impl Canonicalizer {
    /// The patterns that the options leave, or `None` if they name none. A pattern's labels are the operation that it starts
    /// from, and that operation's dialect.
    fn filtered<'p>(&'p self, all: &'p PatternSet, context: &Context) -> Result<Option<PatternSet<'p>>> {
        if self.disabled_patterns.is_empty() && self.enabled_patterns.is_empty() {
            return Ok(None);
        }
        for label in self.disabled_patterns.iter().chain(&self.enabled_patterns) {
            ensure!(
                context.dialect(label).is_some() || context.operation_definition(label).is_some(),
                "has no patterns labelled '{label}': a label is the name of an operation or a dialect, not of a C++ class"
            );
        }
        let mut patterns = PatternSet::new();
        patterns.add_for_any(move |operation, rewriter| {
            let name = operation.name(rewriter);
            let is_label = |label: &String| label == name || name.split('.').next() == Some(label);
            require(self.enabled_patterns.is_empty() || self.enabled_patterns.iter().any(is_label))?;
            require(!self.disabled_patterns.iter().any(is_label))?;
            all.apply(operation, rewriter)
        });
        Ok(Some(patterns))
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
        TypedOption::new("disable-patterns", "Apply no pattern to these operations and dialects", |it| {
            &mut it.disabled_patterns
        }),
        TypedOption::new("enable-patterns", "Apply patterns only to these operations and dialects", |it| {
            &mut it.enabled_patterns
        }),
    ];

    fn run(&self, root: Operation, ir: &mut Arena) -> Result<()> {
        let limit = |count: i64| usize::try_from(count).unwrap_or(usize::MAX);
        let greedy = GreedyOptions::new()
            .top_down(self.top_down)
            .simplify_regions(self.region_simplify != RegionSimplification::Disabled)
            .max_iterations(limit(self.max_iterations))
            .max_rewrites(limit(self.max_rewrites));
        let all = PatternSet::canonicalization(ir.context());
        let filtered = self.filtered(all, ir.context())?;
        let patterns = filtered.as_ref().unwrap_or(all);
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
