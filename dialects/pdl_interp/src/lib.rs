//! The `pdl_interp` dialect: the steps of an interpreter that matches and applies `pdl` patterns.

#![forbid(unsafe_code)]

mod operations;
mod syntax;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// The steps of an interpreter that matches and applies `pdl` patterns.
    PdlInterp = "pdl_interp" {
        operations { pdl_interp_operations }
    }
}
