//! The `tensor` dialect: making, reading and reshaping tensors, which are values that never change.

#![forbid(unsafe_code)]

mod canonicalize;
#[doc(hidden)]
pub mod casts;
mod fold;
mod operations;
mod ranges;
mod reify;
mod shapes;
mod verify;

pub use canonicalize::EMPTY_PATTERNS;
pub use operations::*;
pub use shapes::{constant_padding, size_of, sizes_of};

marlstone_ir::dialect! {
    /// Making, reading and reshaping tensors.
    Tensor = "tensor" {
        operations { tensor_operations }
        implements { marlstone_ir::rewrite::MaterializeConstant(fold::materialize), canonicalize::ON_EVERY_OPERATION }
        attaches { reify::INTERFACES, fold::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
