//! The `cf` dialect: branches between blocks.

#![forbid(unsafe_code)]

mod canonicalize;
mod operations;
mod syntax;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Branches between blocks.
    Cf = "cf" {
        operations { cf_operations }
        attaches { canonicalize::PATTERNS }
    }
}
