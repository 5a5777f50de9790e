//! The `linalg` dialect: loop nests over tensors and memrefs, described by what they index rather than by loops.
//!
//! [`Structured`] reads `linalg.generic` and every named operation alike. [`build_body`] completes a named operation
//! that a builder made.

#![forbid(unsafe_code)]

mod attributes;
mod body;
mod building;
mod canonicalize;
mod operations;
mod ranges;
mod scalar;
mod signature;
mod structured;
mod syntax;
mod verify;

pub use attributes::*;
pub use body::build_body;
pub use canonicalize::FILL_PATTERNS;
use marlstone_ir::interfaces::AttributeVerifier;
pub use marlstone_support::{IteratorType, Structured};
pub use operations::*;

marlstone_ir::dialect! {
    /// Loop nests over tensors and memrefs, described by what they index.
    Linalg = "linalg" {
        operations {
            linalg_general, linalg_elementwise, linalg_contraction, linalg_convolution, linalg_pooling, linalg_relayout,
        }
        attributes { IteratorType, ElementwiseKind, TypeFunction, UnaryFunction, BinaryFunction, TernaryFunction }
        implements { marlstone_arith::MATERIALIZE_CONSTANT, canonicalize::ON_EVERY_OPERATION, AttributeVerifier(verify::attribute) }
        attaches { canonicalize::FOLDS, canonicalize::PATTERNS, ranges::RANGES }
    }
}
