//! The `index` dialect: arithmetic on `index`, whose width depends on the target.

#![forbid(unsafe_code)]

mod attributes;
mod canonicalize;
mod fold;
mod operations;
mod ranges;

pub use attributes::IndexPredicate;
pub use operations::*;

marlstone_ir::dialect! {
    /// Arithmetic on `index`, whose width depends on the target.
    Index = "index" {
        operations { index_operations }
        attributes { IndexPredicate }
        implements { fold::MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
