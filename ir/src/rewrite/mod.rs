//! Changing IR: folds, patterns, and the drivers that apply them.
//!
//! A *fold* finds an existing value or a constant for an operation's results, and creates nothing. A *pattern* may do
//! anything. Both are plain functions that give `None` where they do not apply, so `?` does the matching.

mod constants;
mod dead_code;
mod elements;
mod fold;
mod greedy;
mod matchers;
mod pattern;
mod region_values;
mod regions;
mod rewriter;
mod worklist;

pub use constants::{ConstantPool, HoldsConstants, MaterializeConstant, materialize_constant};
pub use elements::{constant_bits, map_elements, splat_constant};
pub use fold::{Fold, Folded};
pub use greedy::{GreedyOptions, GreedyOutcome, apply_greedily, apply_greedily_to, apply_greedily_with};
pub use matchers::ImplicitConstant;
pub(crate) use pattern::Rewrites;
pub use pattern::{Canonicalize, Matched, Pattern, PatternSet, require};
pub use region_values::{forward_invariant_inputs, merge_equal_inputs, remove_unused_inputs};
pub use regions::{erase_unreachable_blocks, simplify_regions};
pub use rewriter::Rewriter;

/// What a file of folds or patterns names, for one glob import.
pub mod prelude {
    pub use super::{Folded, Matched, Rewriter, require};
    pub use crate::{
        Arena, Attachment, Attribute, Block, Create, InsertionPoint, Location, Mapping, Operation, Region, Traits,
        Type, Value, folds, patterns,
    };
}
