//! The `xevm` dialect: the instructions of Intel's GPUs, at the level of the `llvm` dialect.

#![forbid(unsafe_code)]

mod attributes;
mod constraints;
mod operations;
mod verify;

pub use attributes::*;
pub use operations::*;

marlstone_ir::dialect! {
    /// The instructions of Intel's GPUs, at the level of the `llvm` dialect.
    XeVm = "xevm" {
        operations { xevm_operations }
        attributes { AddrSpace, LoadCacheControl, MemScope, MmaShape, MmaTypes, StoreCacheControl, Target }
    }
}
