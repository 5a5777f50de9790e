use marlstone_ir::{
    Arena, Operation, Result, ensure,
    pass::{Pass, PassOption, PassOptions},
    rewrite::{GreedyOptions, PatternSet, apply_greedily_with},
};

/// `--canonicalize`: applies every dialect's folds and canonicalization patterns, and removes dead code.
pub static CANONICALIZE: Pass = Pass::with_options(
    "canonicalize",
    "Fold constants, simplify operations and remove dead code",
    &[
        PassOption::flag("top-down", true, "Start from the first operation, not the last"),
        PassOption::choice("region-simplify", &["normal", "disabled"], "Remove dead blocks and block arguments"),
        PassOption::integer("max-iterations", 10, "The most sweeps over a region; -1 for no limit"),
        PassOption::integer("max-num-rewrites", -1, "The most patterns applied in a sweep; -1 for no limit"),
        PassOption::flag("test-convergence", false, "Fail if a limit is reached"),
    ],
    run,
)
.local();

fn run(root: Operation, ir: &mut Arena, options: &PassOptions) -> Result<()> {
    let limit = |name| usize::try_from(options.integer(name)).unwrap_or(usize::MAX);
    let greedy = GreedyOptions::new()
        .top_down(options.flag("top-down"))
        .simplify_regions(options.text("region-simplify") != "disabled")
        .max_iterations(limit("max-iterations"))
        .max_rewrites(limit("max-num-rewrites"));
    let outcome = apply_greedily_with(root, ir, PatternSet::canonicalization(ir.context()), greedy);
    ensure!(
        outcome.converged || !options.flag("test-convergence"),
        "still changes when canonicalize reaches its limit"
    );
    Ok(())
}
