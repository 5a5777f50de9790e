//! The `vector` dialect: operations on vectors of any rank, whose dimensions may scale with the hardware.

#![forbid(unsafe_code)]

mod attributes;
mod canonicalize;
mod fold;
mod mask;
mod matchers;
mod operations;
mod ranges;
mod shapes;
mod syntax;
mod transfer;
mod verify;

pub use attributes::*;
#[doc(hidden)]
pub use mask::Maskable;
pub use operations::*;
pub use transfer::Transfer;

marlstone_ir::dialect! {
    /// Operations on vectors of any rank.
    Vector = "vector" {
        operations { vector_arithmetic, vector_elements, vector_masks, vector_memory }
        attributes { CombiningKind, IteratorType, PrintPunctuation }
        implements { marlstone_arith::MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
