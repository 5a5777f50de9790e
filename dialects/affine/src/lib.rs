//! The `affine` dialect: loops, conditions and memory accesses whose bounds and indices are affine expressions.

#![forbid(unsafe_code)]

mod access;
mod application;
mod bounds;
mod bytecode;
mod canonicalize;
mod compose;
mod flow;
mod fold;
mod operations;
mod ranges;
mod scope;
mod syntax;
mod verify;

pub use access::Access;
pub use application::Application;
#[doc(hidden)]
pub use compose::Applied;
pub use operations::*;
pub use scope::{affine_scope, is_valid_dimension, is_valid_symbol};
#[doc(hidden)]
pub use verify::can_reduce;

marlstone_ir::dialect! {
    /// Loops, conditions and memory accesses whose bounds and indices are affine expressions.
    Affine = "affine" {
        operations { affine_control, affine_index, affine_memory }
        implements { marlstone_arith::MATERIALIZE_CONSTANT, bytecode::ENCODING }
        attaches { flow::INTERFACES, fold::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
