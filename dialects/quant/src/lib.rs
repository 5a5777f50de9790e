//! The `quant` dialect: integers that stand for real numbers.

#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod bytecode;
mod fold;
mod operations;
mod syntax;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Quantized types, and casts to and from them.
    Quant = "quant" {
        operations { quant_operations }
        types { AnyQuantized, CalibratedQuantized, UniformQuantized }
        implements { bytecode::ENCODING }
        attaches { fold::FOLDS }
    }
}
