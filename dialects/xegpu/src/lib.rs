//! The `xegpu` dialect: tiles of memory and matrix products on Intel's GPUs.

#![forbid(unsafe_code)]

mod attributes;
mod constraints;
mod operations;
mod syntax;
mod types;
mod verify;

pub use attributes::*;
pub use operations::*;
pub use types::*;

marlstone_ir::dialect! {
    /// Tiles of memory and matrix products on Intel's GPUs.
    XeGpu = "xegpu" {
        operations { xegpu_block_operations, xegpu_scattered_operations, xegpu_subgroup_operations }
        types { MemoryDescriptor, NamedBarrier, TensorDescriptor }
        attributes {
            BlockEncoding, CacheHint, FenceScope, Layout, MemoryLayout, MemorySpace, Range, ScatterEncoding, Slice,
        }
    }
}
