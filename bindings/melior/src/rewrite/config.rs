use std::cell::Cell;

use crate::raw::{Address, MlirGreedyRewriteDriverConfig};

/// Which operations the greedy driver may rewrite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum GreedyRewriteStrictness {
    /// All.
    AnyOp,
    /// Those that were there at the start, and those that rewrites create.
    ExistingAndNewOps,
    /// Only those that were there at the start.
    ExistingOps,
}

/// How much the greedy driver tidies control flow.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum GreedySimplifyRegionLevel {
    /// Not at all.
    Disabled,
    /// It removes unreachable blocks and unused block arguments.
    Normal,
    /// As `Normal`: Marlstone does not merge identical blocks.
    Aggressive,
}

macro_rules! settings {
    ($($getter:ident $setter:ident: $type:ty = $default:expr, $what:literal;)*) => {
        /// How the greedy driver works.
        #[derive(Debug)]
        pub struct GreedyRewriteDriverConfig {
            $($getter: Cell<$type>,)*
        }

        impl GreedyRewriteDriverConfig {
            /// MLIR's defaults.
            pub fn new() -> Self {
                Self { $($getter: Cell::new($default),)* }
            }

            $(
                #[doc = concat!($what, " At first `", stringify!($default), "`.")]
                pub fn $getter(&self) -> $type {
                    self.$getter.get()
                }

                #[doc = concat!("Sets [`Self::", stringify!($getter), "`].")]
                pub fn $setter(&self, value: $type) {
                    self.$getter.set(value);
                }
            )*

            /// Its [stand-in handle](crate::raw).
            pub const fn to_raw(&self) -> MlirGreedyRewriteDriverConfig {
                Address::of(self)
            }
        }
    };
}

settings! {
    max_iterations set_max_iterations: i64 = 10, "The most sweeps over a region, or -1 for no limit.";
    max_num_rewrites set_max_num_rewrites: i64 = -1, "The most patterns applied in one sweep, or -1 for no limit.";
    use_top_down_traversal set_use_top_down_traversal: bool = false, "Whether a sweep starts at the first operation.";
    is_folding_enabled enable_folding: bool = true, "Whether folds are tried before patterns.";
    is_constant_cse_enabled enable_constant_cse: bool = true, "Whether equal constants are merged and hoisted.";
    strictness set_strictness: GreedyRewriteStrictness = GreedyRewriteStrictness::AnyOp, "What may be rewritten.";
    region_simplification_level set_region_simplification_level: GreedySimplifyRegionLevel
        = GreedySimplifyRegionLevel::Aggressive, "How much control flow is tidied.";
}

impl Default for GreedyRewriteDriverConfig {
    fn default() -> Self {
        Self::new()
    }
}
