//! The `chlo` dialect: operations that broadcast by themselves, and special functions. All decompose into StableHLO.

#![forbid(unsafe_code)]

mod attributes;
mod bytecode;
mod constraints;
mod infer;
mod operations;
mod syntax;
mod verify;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// Operations that broadcast by themselves, and special functions.
    Chlo = "chlo" {
        operations { chlo_functions, chlo_broadcasting, chlo_general }
        attributes { ComparisonDirection, ComparisonType, Precision, RaggedDotDimensionNumbers }
        implements { bytecode::ENCODING }
    }
}
