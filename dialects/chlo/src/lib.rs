//! The `chlo` dialect: operations that broadcast by themselves, and special functions. All decompose into StableHLO.

#![forbid(unsafe_code)]

mod attributes;
mod bytecode;
mod infer;
mod operations;
mod syntax;
mod verify;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Operations that broadcast by themselves, and special functions.
    Chlo = "chlo" {
        operations { chlo_operations }
        attributes { ComparisonDirection, ComparisonType, Precision, RaggedDotDimensionNumbers }
        implements { bytecode::ENCODING }
    }
}
