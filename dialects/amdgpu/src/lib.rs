//! The `amdgpu` dialect: the matrix cores, buffers and small floats of AMD's GPUs, on memrefs and vectors.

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
    /// The matrix cores, buffers and small floats of AMD's GPUs, on memrefs and vectors.
    Amdgpu = "amdgpu" {
        operations {
            amdgpu_conversion_operations,
            amdgpu_buffer_operations,
            amdgpu_wave_operations,
            amdgpu_matrix_operations,
            amdgpu_transfer_operations,
        }
        types { GatherBase, TileBase, TransferDescriptor }
        attributes { AddressSpace, DppPermutation, MfmaPermutation, SchedulingFreedom }
    }
}
