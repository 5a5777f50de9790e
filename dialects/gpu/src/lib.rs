//! The `gpu` dialect: kernels, the code that launches them, and the device's memory.

#![forbid(unsafe_code)]

mod attributes;
mod canonicalize;
mod memory;
mod operations;
mod syntax;
mod targets;
mod types;
mod verify;

pub use attributes::*;
#[doc(hidden)]
pub use memory::*;
pub use operations::*;
pub use targets::*;
pub use types::{
    AsyncToken, AsyncTokenType, DenseTensorHandle, DenseTensorHandleType, MmaMatrix, MmaMatrixType, SpGemmHandle,
    SpGemmHandleType, SparseMatrixHandle, SparseMatrixHandleType,
};

marlstone_ir::dialect! {
    /// Kernels, the code that launches them, and the device's memory.
    Gpu = "gpu" {
        operations {
            gpu_structure_operations,
            gpu_host_operations,
            gpu_thread_operations,
            gpu_matrix_operations,
            gpu_sparse_handle_operations,
            gpu_sparse_product_operations,
        }
        types { AsyncToken, DenseTensorHandle, MmaMatrix, SparseMatrixHandle, SpGemmHandle }
        attributes {
            AddressSpace, BlockMapping, BroadcastType, Dimension, KernelMetadata, KernelTable, LaneMapping,
            LoopDimensionMapping, MappingMask, MemorySpaceMapping, MmaElementwise, Object, Pruning, Reduction,
            SelectObject, ShuffleMode, SpGemmPhase, ThreadMapping, TransposeMode, WarpMapping, WarpgroupMapping,
        }
        implements { marlstone_ir::interfaces::AttributeVerifier(verify::attribute) }
        attaches { canonicalize::FOLDS, canonicalize::PATTERNS }
    }
}
