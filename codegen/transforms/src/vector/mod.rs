//! Transforms of vectors.

mod reductions;

use marlstone_ir::pass::{Pass, PassOption};
use marlstone_lowering::build::collect;
pub use reductions::{Strategy, lower_multi_reduction};

/// `lower-vector-multi-reduction`
pub static LOWER_VECTOR_MULTI_REDUCTION: Pass = Pass::with_options(
    "lower-vector-multi-reduction",
    "Rewrite vector.multi_reduction as operations on rows",
    &[PassOption::choice("lowering-strategy", &["inner-parallel", "inner-reduction"], "What a row holds")],
    |root, ir, options| {
        let is_parallel = options.text("lowering-strategy") == "inner-parallel";
        let strategy = if is_parallel { Strategy::InnerParallel } else { Strategy::InnerReduction };
        collect(root, ir, |it| it.cast(ir)).into_iter().for_each(|it| _ = lower_multi_reduction(it, ir, strategy));
        Ok(())
    },
)
.local();

/// The passes of this module.
pub static PASSES: &[&Pass] = &[&LOWER_VECTOR_MULTI_REDUCTION];
