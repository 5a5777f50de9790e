//! The `math` dialect: roots, powers, logarithms, trigonometry, rounding and bit counts.

#![forbid(unsafe_code)]

mod fold;
mod operations;
#[doc(hidden)]
pub mod real;

pub use operations::*;

marlstone_ir::dialect! {
    /// Roots, powers, logarithms, trigonometry, rounding and bit counts.
    Math = "math" {
        operations { math_operations }
        implements { marlstone_arith::MATERIALIZE_CONSTANT }
        attaches { fold::FOLDS }
    }
}
