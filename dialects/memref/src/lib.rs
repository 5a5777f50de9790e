//! The `memref` dialect: buffers, their elements and views of them.

#![forbid(unsafe_code)]

mod infer;
pub mod layout;
mod operations;
mod syntax;
mod verify;

pub use operations::*;

marlstone_ir::dialect! {
    /// Buffers, their elements and views of them.
    MemRef = "memref" {
        operations { memref_allocation, memref_access, memref_views, memref_query }
    }
}
