//! The `complex` dialect: arithmetic on complex numbers.

#![forbid(unsafe_code)]

mod attributes;
mod fold;
mod operations;
mod verify;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Arithmetic on complex numbers.
    Complex = "complex" {
        operations { complex_operations }
        attributes { Number }
        implements { fold::MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS, fold::PATTERNS }
    }
}
