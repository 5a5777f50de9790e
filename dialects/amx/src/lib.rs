//! The `amx` dialect: Intel's tile registers and their matrix products.

#![forbid(unsafe_code)]

mod operations;
mod types;
mod verify;

pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Intel's tile registers and their matrix products.
    Amx = "amx" {
        operations { amx_operations }
        types { Tile }
    }
}
