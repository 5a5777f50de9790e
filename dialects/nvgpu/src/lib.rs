//! The `nvgpu` dialect: the tensor cores and asynchronous copies of NVIDIA's GPUs, on memrefs and vectors.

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
    /// The tensor cores and asynchronous copies of NVIDIA's GPUs, on memrefs and vectors.
    Nvgpu = "nvgpu" {
        operations { nvgpu_matrix_operations, nvgpu_copy_operations, nvgpu_mbarrier_operations }
        types { Accumulator, AsyncToken, BarrierGroup, BarrierToken, MatrixDescriptor, TensorMap }
        attributes { RcpRounding, TensorMapFill, TensorMapInterleave, TensorMapL2Promotion, TensorMapSwizzle }
    }
}
